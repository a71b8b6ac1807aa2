import { z } from "zod";
import { InputError } from "@/server/platform/errors";
import { listSome } from "@/server/platform/words";
import { acceptEdits } from "@/server/runs/accept-edits";
import { withDependents, type Item } from "@/server/runs/proposals/items";
import { queueOf } from "@/server/runs/proposals/read-proposal";
import { runSummary } from "@/server/runs/read-runs";
import { labelKey } from "@/server/standards/standard";
import { inform, print } from "./output";
import { queueText } from "./queue-text";
import { carryOut, commonOptions, submission } from "./run";

const MOST_NAMED = 10;

const acceptOptions = commonOptions.omit({ project: true }).extend({
  reason: z.string().trim().optional(),
  list: z.boolean().optional(),
  only: z.array(z.string()).default([]),
  reject: z.array(z.string()).default([]),
});

function idsOf(names: readonly string[], items: readonly Item[]): string[] {
  return names.map((name) => {
    const found = items.find(({ id }) => id === name) ?? items.find(({ id }) => labelKey(id) === labelKey(name.trim()));
    if (found) return found.id;
    const ids = items.map(({ id }) => id);
    throw new InputError(`The proposal has no item "${name}". It has ${listSome(ids, MOST_NAMED)}.`);
  });
}

function rejectedBy({ only, reject }: z.infer<typeof acceptOptions>, items: readonly Item[]): string[] {
  const wanted = new Set(idsOf(only, items));
  const unwanted = [
    ...idsOf(reject, items),
    ...items.flatMap(({ id }) => (wanted.size > 0 && !wanted.has(id) ? id : [])),
  ];
  for (const { id, needs } of items.filter((item) => wanted.has(item.id))) {
    const lacking = needs.filter((each) => unwanted.includes(each));
    if (lacking.length > 0)
      throw new InputError(
        `${id} needs ${listSome(lacking, MOST_NAMED)}. Read that with --list, and name it with --only too.`,
      );
  }
  const rejected = [...withDependents(items, unwanted)];
  const dependents = rejected.filter((id) => !unwanted.includes(id));
  if (dependents.length > 0)
    inform(`Also rejected, for needing what is rejected: ${listSome(dependents, MOST_NAMED)}.`);
  return rejected;
}

export async function acceptCommand(id: string, given: unknown): Promise<void> {
  const options = acceptOptions.parse(given);
  const { reason, list, apply, only, reject } = options;
  if (list) {
    if (apply || reason !== undefined || only.length + reject.length > 0)
      throw new InputError("--list accepts nothing, so it takes no --reason, --only, --reject or --apply.");
    const queue = await queueOf(id);
    return print(options, queue, () => queueText(queue));
  }
  if (!reason) throw new InputError("Say with --reason why the edits are right, or read them first with --list.");
  const { actor, owner } = await submission({ ...options, project: (await runSummary(id)).project.path });
  const rejected = only.length + reject.length > 0 ? rejectedBy(options, (await queueOf(id)).items) : [];
  await carryOut(await acceptEdits({ id, rejected, reason, actor, owner }), options);
}
