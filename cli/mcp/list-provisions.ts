import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { standardById } from "@/server/engine/packet/choose-standard";
import { groupBy } from "@/server/platform/collections";
import { listSome } from "@/server/platform/words";
import { citationsOf } from "@/server/projects/load-project";
import type { MatrixRow } from "@/server/projects/matrix/matrix";
import { matrixIn } from "@/server/projects/matrix/matrix-of";
import { withState } from "@/server/runs/freshness";
import { modalitySchema } from "@/server/standards/document";
import { refKey, refTo } from "@/server/standards/provision-ref";
import type { Standard } from "@/server/standards/standard";
import { offsetArgument, pageOf, sectionArgument, sectionNamed, standardArgument } from "./names";
import type { Footing, Session } from "./session";
import { addTool } from "./tool";

/** As of the start, since what the agent has edited counts for nothing yet. */
async function rowsAt({ rules, start }: Footing, standard: Standard): Promise<MatrixRow[]> {
  const checkout = { ...(await withState(rules)), source: start.tree };
  return (await matrixIn(rules, checkout, standard, await citationsOf(rules))).rows;
}

/** Undefined for a provision that needs no more work. */
function lackOf({ standing, checks, counterexamples, current, earlier }: MatrixRow): string | undefined {
  const last = current ?? earlier;
  if (standing === "NOT_APPLICABLE" || standing === "DEVIATED") return undefined;
  if (last?.status === "VIOLATED") return "a fix of the source";
  if (checks.length === 0) return last?.status === "SATISFIED" ? undefined : "a test";
  if (last?.nextStep && last.nextStep.action !== "BIND_CHECK") return last.nextStep.text;
  if (counterexamples.length === 0) return "a counterexample";
  return current && current.strength !== "CHALLENGED" ? "counterexamples that fit the source, and build" : undefined;
}

export function addListProvisions(server: McpServer, session: Session): void {
  addTool(
    server,
    {
      name: "list_provisions",
      description:
        "List the open provisions, each with its status and what it lacks. " +
        "With no section, the first page also counts them by section.",
      schema: z.strictObject({
        section: sectionArgument.optional(),
        standard: standardArgument,
        subject: z.string().optional().describe('Only those that bind this party, such as "client"'),
        modality: modalitySchema.optional().describe("SHALL covers MUST. Only those decide a verdict"),
        all: z.boolean().optional().describe("Those that lack nothing too"),
        offset: offsetArgument,
        limit: z.int().min(1).max(100).default(25),
      }),
      readOnly: true,
    },
    async ({ section: name, standard: id, subject, modality, all, ...page }) => {
      const footing = await session.footing();
      const { standards } = footing.rules;
      const named = name === undefined ? null : sectionNamed(standards, { standard: id, section: name });
      const standard = named?.standard ?? standardById(id, standards);
      const inside = named && standard.subtree(named.section.number);
      const rows = (await rowsAt(footing, standard))
        .filter((row) => (inside?.has(row.section) ?? true) && (modality ?? row.modality) === row.modality)
        .filter((row) => (!subject || row.subjects.includes(subject.toLowerCase())) && (all || lackOf(row)));
      const { items, ...paging } = pageOf(rows, page);
      const counts = [...groupBy(rows, ({ section }) => section)].map(
        ([number, { length }]) => `${number} ${standard.section(number)?.title ?? ""}: ${length}`,
      );
      const provisions = items.map((row) => ({
        ...{ label: row.name, modality: row.modality, context: row.context, text: row.text, status: row.standing },
        strength: row.strength ?? undefined,
        lacks: lackOf(row),
        tests:
          row.checks.length > 0 ? row.checks.flatMap(({ entry }) => entry.junit?.tests ?? entry.command) : undefined,
        citedAt:
          row.citations.length > 0 ? listSome(row.citations.map(({ file, line }) => `${file}:${line}`)) : undefined,
        proposed: session.proposed.get(refKey(refTo(standard, row)))?.outcome,
      }));
      return { standard: standard.id, ...paging, sections: named || page.offset > 0 ? undefined : counts, provisions };
    },
  );
}
