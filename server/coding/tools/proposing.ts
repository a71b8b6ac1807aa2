import { writeFile } from "node:fs/promises";
import { z } from "zod";
import { defineTool, Refusal, type Tool, type ToolResult } from "@/server/platform/model/tool";
import { listSome } from "@/server/platform/words";
import { CONFIG_FILE, MAX_EDIT_CHARACTERS } from "@/server/projects/config/config";
import { editSource, readConfigFile, valueAt } from "@/server/projects/config/config-file";
import type { ProvisionRef } from "@/server/standards/provision-ref";
import { labelKey } from "@/server/standards/standard";
import type { Host } from "../host";
import { pathSchema } from "./reading";

// Each writes the entry that an external agent would write by hand, and is read back in the same way.

const provisionSchema = z.string().describe("Its label, as the task gives it");

function nameOf(label: string, provisions: readonly ProvisionRef[]): string {
  const found = provisions.find((each) => each.instanceId === label || labelKey(each.label) === labelKey(label));
  if (found) return found.instanceId;
  throw new Refusal(
    `${label} is not in this task. Its provisions are ${provisions.map((each) => each.label).join(", ")}.`,
  );
}

/** Appends an entry to a list, in place of any that `replaces` picks. */
async function addEntry(
  host: Host,
  [list, value]: [string, object],
  effect: string,
  replaces: (entry: unknown) => boolean = () => false,
): Promise<ToolResult> {
  const place = host.locate(CONFIG_FILE);
  const source = (await host.read(place)).toString().replace(/^\uFEFF/, "");
  const index = (z.array(z.unknown()).safeParse(valueAt(source, [list])).data ?? []).findLastIndex(replaces);
  await writeFile(place.absolute, editSource(source, { path: [list, index], value, oneLine: true }));
  return { outcome: "DONE", effect, output: `Done: ${effect}.` };
}

export function bindTestsTool(host: Host, provisions: readonly ProvisionRef[]): Tool {
  const description = "Bind tests to a provision, in place of those that you bound to it before.";
  const schema = z.object({
    provision: provisionSchema,
    tests: z.array(z.string().trim().min(1)).min(1).max(50).describe("Their full names"),
    suite: z.string().optional().describe("Needed only where the project has several"),
  });
  return defineTool({ name: "bind_tests", description, schema }, async ({ provision, tests, suite: given }) => {
    const name = nameOf(provision, provisions);
    const { config } = await readConfigFile(host.copy.root).catch((error: Error) => {
      throw new Refusal(error.message);
    });
    const suites = Object.keys(config.suites ?? {});
    const suite = given ?? (suites.length === 1 ? suites[0] : undefined);
    if (!suite || !suites.includes(suite))
      throw new Refusal(
        suites.length > 0 ? `Name one of the suites ${listSome(suites, 10)}.` : `Add a suite to ${CONFIG_FILE} first.`,
      );
    const earlier = z.object({ provisions: z.tuple([z.literal(name)]), suite: z.literal(suite) });
    const entry = { provisions: [name], suite, tests };
    const effect = `bound ${listSome(tests)} to ${provision}`;
    return addEntry(host, ["normative_checks", entry], effect, (each) => earlier.safeParse(each).success);
  });
}

export function notApplicableTool(host: Host, provisions: readonly ProvisionRef[]): Tool {
  const description = "Propose that a provision does not apply to this project.";
  const schema = z.object({ provision: provisionSchema, reason: z.string().trim().min(1).max(2000) });
  return defineTool({ name: "propose_not_applicable", description, schema }, ({ provision, reason }) => {
    const entry = { provision: nameOf(provision, provisions), applicability: "NOT_APPLICABLE", reason };
    return addEntry(host, ["normative_applicability", entry], `proposed that ${provision} does not apply`);
  });
}

export function counterexampleTool(host: Host, provisions: readonly ProvisionRef[]): Tool {
  const description = "Add a counterexample: find, which must occur exactly once in the file, becomes replace.";
  const schema = z.object({
    provision: provisionSchema,
    file: pathSchema,
    find: z.string().min(1).max(MAX_EDIT_CHARACTERS),
    replace: z.string().max(MAX_EDIT_CHARACTERS),
    note: z.string().max(500).describe("Which clause it breaks, in a few words"),
  });
  return defineTool({ name: "add_counterexample", description, schema }, async ({ provision, ...edit }) => {
    const name = nameOf(provision, provisions);
    const place = host.locate(edit.file);
    const [content = "", find = ""] = [(await host.read(place)).toString(), edit.find].map((text) =>
      text.replaceAll("\r\n", "\n"),
    );
    if (!content.includes(find))
      throw new Refusal(`${place.path} does not hold find. Copy that exactly from the file.`);
    if (content.indexOf(find) !== content.lastIndexOf(find))
      throw new Refusal(`${place.path} holds find more than once. Include the lines around it.`);
    const entry = { provision: name, ...edit, file: place.path };
    return addEntry(
      host,
      ["normative_counterexamples", entry],
      `added a counterexample to ${provision} in ${place.path}`,
    );
  });
}
