import { quote } from "shell-quote";
import { z } from "zod";
import { localActor } from "@/server/audit/trail";
import { listSome } from "@/server/platform/words";
import { standardName } from "@/server/standards/provision-ref";
import { removeStandard, renameStandard, type Departure, type Renaming } from "@/server/standards/store/manage";
import { print } from "./output";

const removeOptions = z.object({ json: z.boolean().optional(), revision: z.string().optional() });
const renameOptions = removeOptions.extend({ newRevision: z.string().optional() });

function keptLines({ standard, kept, unread }: Departure): string[] {
  const names = listSome(unread.map(({ name }) => name));
  return [
    ...(kept ? [`${standardName(standard)} is no longer listed, and still works for whatever names it.`] : []),
    ...(names ? [`The onus.json of ${names} could not be read, and may bind it.`] : []),
  ];
}

function renamingLines(renaming: Renaming): string[] {
  const { standard, to, boundBy } = renaming;
  const names = listSome(boundBy.map(({ name }) => name));
  const replacing = to.id === standard.id ? [] : ["--replace", standard.id];
  return [
    `Renamed ${standardName(standard)} to ${standardName(to)}.`,
    ...keptLines(renaming),
    ...(names
      ? [
          `To use the new name in ${names}, run there: onus standard switch ${quote([to.id, to.revision, ...replacing])}`,
        ]
      : []),
  ];
}

export async function renameCommand(id: string, newId: string, given: unknown): Promise<void> {
  const options = renameOptions.parse(given);
  const { revision, newRevision } = options;
  const renamings = await renameStandard({ id, revision }, { id: newId, revision: newRevision }, localActor());
  print(options, renamings, () => renamings.flatMap(renamingLines).join("\n"));
}

export async function removeCommand(id: string, given: unknown): Promise<void> {
  const options = removeOptions.parse(given);
  const removal = await removeStandard({ id, revision: options.revision }, localActor());
  print(options, removal, () => [`Removed ${standardName(removal.standard)}.`, ...keptLines(removal)].join("\n"));
}
