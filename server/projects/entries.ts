import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import type { ProjectConfig } from "./config";
import type { StandardRef } from "./provision-ref";

/** A label or a section as an entry writes it. A work package's may be either. */
export interface Name {
  text: string;
  kind: "label" | "section" | "either";
  /** Its key within the entry. */
  path: (string | number)[];
}

/** Whatever in `onus.json` names provisions: a declaration, a check, a symbol or a work package. */
export interface Entry {
  title: string;
  path: (string | number)[];
  standard?: string;
  revision?: string;
  names: Name[];
}

export function entriesOf(config: ProjectConfig): Entry[] {
  const listed = (texts: string[], kind: Name["kind"]): Name[] =>
    texts.map((text, index) => ({ text, kind, path: ["provisions", index] }));
  return [
    ...config.normative_applicability.map(({ standard, revision, provision = "", section, applicability }, index) => {
      const name: Name = section
        ? { text: section, kind: "section", path: ["section"] }
        : { text: provision, kind: "label", path: ["provision"] };
      const title = `${applicability === "APPLICABLE" ? "Declaration" : "Waiver"} of ${section ? `section ${section}` : provision}`;
      return { title, path: ["normative_applicability", index], standard, revision, names: [name] };
    }),
    ...config.normative_checks.map(({ id, standard, revision, provisions }, index) => ({
      ...{ title: `Check ${id}`, path: ["normative_checks", index], standard, revision },
      names: listed(provisions, "label"),
    })),
    ...config.normative_symbols.map(({ standard, revision, provision }, index): Entry => ({
      ...{ title: `Symbol of ${provision}`, path: ["normative_symbols", index], standard, revision },
      names: [{ text: provision, kind: "label", path: ["provision"] }],
    })),
    ...Object.entries(config.work_packages).map(([key, { standard, revision, provisions }]) => ({
      ...{ title: `Work package ${key}`, path: ["work_packages", key], standard, revision },
      names: listed(provisions, "either"),
    })),
  ];
}

export function isInScope(scope: Pick<Entry, "standard" | "revision">, { id, revision }: StandardRef): boolean {
  return (scope.standard ?? id).toLowerCase() === id.toLowerCase() && (scope.revision ?? revision) === revision;
}

export interface Named {
  /** Null for a label. */
  section: string | null;
  /** Normative ones. */
  provisions: Provision[];
}

export function lookUpName({ text, kind }: Name, standard: Standard): Named {
  const labelled = kind === "section" ? [] : standard.named(text);
  const section = kind === "label" || labelled.length > 0 ? null : text.replace(/^(§|section)\s*/i, "");
  const found = section === null ? labelled : standard.within(section);
  return { section, provisions: found.filter(({ modality }) => modality !== null) };
}

/** Why a work package binds nothing, if it was written for a revision that the project has left. */
export function packageProblem({ work_packages, standards }: ProjectConfig, key: string): string | null {
  const scope = work_packages[key];
  if (scope?.revision === undefined || standards.some((bound) => isInScope(scope, bound))) return null;
  const wanted = [scope.standard, `revision ${scope.revision}`].filter(Boolean).join(" ");
  return `Work package ${key} binds nothing: it is for ${wanted}. Choose its provisions again on the Board screen.`;
}
