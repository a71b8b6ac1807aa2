import { z } from "zod";
import { caught, InputError } from "@/server/platform/errors";
import { readConfigFile } from "@/server/projects/config/config-file";
import { testsOf } from "@/server/projects/suites/tests-of";
import { suiteArgument } from "./claims";
import type { LongTools } from "./long-tools";
import { offsetArgument, pageOf, provisionArgument, standardArgument } from "./names";
import type { Session } from "./session";

export function addListTests(long: LongTools, session: Session): void {
  long.add(
    {
      name: "list_tests",
      description:
        "List the checkout's tests by the full names that a binding takes. With a provision, the likeliest come first; " +
        "that goes by their wording, so read a test before you bind it. The suite runs first if its tests have changed.",
      schema: z.strictObject({
        provision: provisionArgument.optional(),
        standard: standardArgument,
        suite: suiteArgument,
        containing: z.string().optional().describe("Only those with this text in their name or file"),
        offset: offsetArgument,
        limit: z.int().min(1).max(200).default(10),
      }),
    },
    async ({ containing = "", offset, limit, ...query }, work) => {
      const { rules } = await session.footing();
      // The agent may add a suite. All else, the sandbox above all, is as it was at the start.
      const { suites } = (await readConfigFile(rules.folder).catch(caught(InputError, () => rules))).config;
      const told: string[] = [];
      const inform = (message: string): void => void told.push((work.step = message));
      const all = await testsOf(
        { ...rules, config: { ...rules.config, suites } },
        { ...query, signal: work.signal, inform },
      );
      const wanted = all.filter(({ name, file }) =>
        `${name} ${file ?? ""}`.toLowerCase().includes(containing.toLowerCase()),
      );
      const { items, ...paging } = pageOf(wanted, { offset, limit });
      const tests = items.map(({ suite, name, file, line, endLine, result, why }) => ({
        ...{ name, at: file ? `${file}:${line}-${endLine}` : undefined, result, why },
        suite: Object.keys(suites ?? {}).length > 1 ? suite : undefined,
      }));
      const warnings = told.filter((each) => each.startsWith("warning"));
      return { ...paging, tests, ...(warnings.length > 0 && { warnings }) };
    },
  );
}
