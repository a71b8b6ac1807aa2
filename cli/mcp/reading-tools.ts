import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { standardsById } from "@/server/engine/packet/choose-standard";
import { packetText } from "@/server/engine/packet/packet-text";
import { InputError } from "@/server/platform/errors";
import { previewOn } from "@/server/runs/preview";
import type { Passage } from "@/server/standards/document";
import { excerptOf } from "@/server/standards/provision-ref";
import { searchProvisions } from "@/server/standards/search";
import type { Standard } from "@/server/standards/standard";
import { termsOf } from "@/server/standards/store/consent";
import { nameOf, offsetArgument, sectionArgument, sectionNamed, standardArgument } from "./names";
import type { Session } from "./session";
import { addTool } from "./tool";

const PAGE_CHARACTERS = 16_000;

export const requestArgument = z
  .string()
  .describe('A request for a change, such as "Make the encoder comply with section 5.5"');

/** With its label in braces where each provision begins, unless the document prints it. */
function passageText({ kind, text, marks }: Passage, standard: Standard, labelled: Set<string>): string {
  const labels = marks.flatMap(({ instanceId, start }) => {
    const provision = standard.provision(instanceId);
    if (!provision?.modality || labelled.has(instanceId)) return [];
    labelled.add(instanceId);
    const name = nameOf(standard, provision);
    return text.includes(name) ? [] : { start, name };
  });
  const marked = labels
    .sort((a, b) => b.start - a.start)
    .reduce((so, { start, name }) => `${so.slice(0, start)}{${name}} ${so.slice(start)}`, text);
  return {
    heading: `## ${marked}`,
    paragraph: marked,
    item: `- ${marked}`,
    row: marked,
    code: `\`\`\`\n${marked}\n\`\`\``,
  }[kind];
}

function sectionText(standard: Standard, number: string): string {
  const labelled = new Set<string>();
  return [...standard.subtree(number)]
    .flatMap((each) => standard.section(each) ?? [])
    .flatMap(({ number, title, passages }) => [
      ...(passages[0]?.kind === "heading" ? [] : [`## ${number} ${title}`]),
      ...passages.map((passage) => passageText(passage, standard, labelled)),
    ])
    .join("\n\n");
}

/** A page ends between two passages where it can, so that a figure stays whole. */
function pageOfText(text: string, offset: number): string {
  if (offset >= text.length) throw new InputError(`The section has only ${text.length} characters.`);
  const most = offset + PAGE_CHARACTERS;
  if (most >= text.length) return text.slice(offset);
  const breaks = ["\n\n", "\n", " "].map((gap) => text.lastIndexOf(gap, most));
  const end = breaks.find((at) => at > offset + PAGE_CHARACTERS / 2) ?? most;
  return `${text.slice(offset, end)}\n\n[The section goes on, to ${text.length} characters: nextOffset ${end}]`;
}

function contentsOf({ name, document }: Standard): string {
  return [`# ${name}: ${document.title}`, ...document.sections.map(({ number, title }) => `${number} ${title}`)].join(
    "\n",
  );
}

export function addReadingTools(server: McpServer, session: Session): void {
  addTool(
    server,
    {
      name: "standard_search",
      description: "Find provisions of the project's standards by keywords, by label or by section.",
      schema: z.strictObject({
        query: z.string().max(1000),
        standard: standardArgument,
        limit: z.int().min(1).max(100).default(10),
      }),
      readOnly: true,
    },
    async ({ query, standard = null, limit }) =>
      standardsById(standard, (await session.library()).standards).flatMap((each) =>
        searchProvisions(each, query, limit).map((found) => excerptOf(each, found)),
      ),
  );

  addTool(
    server,
    {
      name: "read_section",
      description:
        "Read a section's whole text, with its tables, figures, examples and test vectors. " +
        "A label in braces marks where a provision begins. With no section, it gives the table of contents.",
      schema: z.strictObject({
        section: sectionArgument.optional(),
        standard: standardArgument,
        offset: offsetArgument,
      }),
      readOnly: true,
    },
    async ({ section: name, standard: id, offset }) => {
      const { standards } = await session.library();
      if (name === undefined)
        return pageOfText(
          standardsById(id ?? null, standards)
            .map(contentsOf)
            .join("\n\n"),
          offset,
        );
      const { standard, section } = sectionNamed(standards, { standard: id, section: name });
      const page = pageOfText(sectionText(standard, section.number), offset);
      const isPublic = (await termsOf(standard)).licence === "PUBLIC";
      return isPublic
        ? page
        : `[${standard.name} is not marked public, so its licence may limit where you copy its text.]\n\n${page}`;
    },
  );

  addTool(
    server,
    {
      name: "get_packet",
      description: "Get the constraints that a request would be judged on. It must name provisions or sections.",
      schema: z.strictObject({ request: requestArgument }),
      readOnly: true,
    },
    async ({ request }) => {
      const { set, suggestions, problem, ...preview } = await previewOn(await session.library(), request);
      if (problem) throw new InputError(problem);
      const packet = set && { setId: set.setId, coverage: set.coverage, packet: packetText(set) };
      return { class: preview.class, reason: preview.reason, ...packet, suggestions };
    },
  );
}
