import type { Packet } from "@/server/engine/packet/packet";
import { listSome, plural } from "@/server/platform/words";
import { CORRECTIONS_FILE } from "@/server/projects/config/config";
import type { LoadedProject } from "@/server/projects/load-project";
import type { Standard } from "../../standard";
import { correctionName, isDismissal, type Correction } from "../correction";
import { misfitMessages, unsavedCorrections } from "./in-project";

const NAMED_CORRECTIONS = 5;

/** All are counted, since one in another section can end a reference or a watch. The nearest dismissals are named first. */
function reliance(standard: Standard, sections: readonly string[], { correctionsFile }: LoadedProject): string[] {
  const { applied } = standard.overlay;
  if (applied.length === 0) return [];
  const weight = (each: Correction): number => 2 * Number(sections.includes(each.section)) + Number(isDismissal(each));
  const names = applied.toSorted((a, b) => weight(b) - weight(a)).map(correctionName);
  const unsaved = unsavedCorrections(correctionsFile, standard).length;
  return [
    `this run relied on ${plural(applied.length, "correction")} to ${standard.name}: ${listSome(names, NAMED_CORRECTIONS)}.`,
    ...(unsaved > 0
      ? [`${CORRECTIONS_FILE} lacks ${plural(unsaved, "correction")} of these, so another machine may judge otherwise.`]
      : []),
  ];
}

function lowerCase({ document }: Standard, sections: readonly string[]): string[] {
  const found = document.lowerCaseKeywords?.filter(({ section }) => sections.includes(section)) ?? [];
  if (found.length === 0) return [];
  const places = listSome([...new Set(found.map(({ section }) => section))]);
  return [
    `a lower-case "must", "shall" or "may not" stands in no provision ${plural(found.length, "time")} in section ${places}, and was not judged; the extraction report can make a provision of it.`,
  ];
}

/** Only a SHALL could have changed the verdict. */
function setAside(standard: Standard, sections: readonly string[]): string[] {
  const inPlay = new Set(sections.flatMap((section) => [...standard.subtree(section)]));
  const found = standard.document.provisions.flatMap(({ label, section, setAside }) =>
    setAside?.modality === "SHALL" && inPlay.has(section) ? [`${label} (${setAside.reason})`] : [],
  );
  if (found.length === 0) return [];
  return [`set aside, and not judged: ${listSome(found, NAMED_CORRECTIONS)}; the extraction report can take any back.`];
}

/** What a reader of the verdict should know of the text that it was judged on. */
export function notesOnText(project: LoadedProject, packet: Packet | null): string[] {
  return project.standards.flatMap((standard) => {
    const sections = packet?.sections.get(standard.id) ?? [];
    return [
      ...reliance(standard, sections, project),
      ...misfitMessages(standard),
      ...lowerCase(standard, sections),
      ...setAside(standard, sections),
    ];
  });
}
