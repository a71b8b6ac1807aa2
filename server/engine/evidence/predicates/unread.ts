import { History, statementAround } from "./flow/history";
import { Program, functionAround, type Place } from "./flow/program";
import { Reads } from "./flow/reads";
import { Refusal } from "./refusal";
import { isWrite, occurrencesIn, refusalAt, type Occurrence } from "./source/occurrences";
import type { Scope } from "./source/scope";
import { lineOf } from "./source/source-file";
import type { Subject } from "./subject";

async function firstRead(
  reads: Reads,
  writes: Occurrence[],
  isNew: (write: Occurrence) => boolean = () => false,
): Promise<Place | undefined> {
  for (const write of writes) for await (const read of reads.of(write, isNew(write))) return read;
  return undefined;
}

/** A value decides only if the program uses it, and a change cannot supply that use by itself. */
export async function refuseUnread(
  program: Program,
  scope: Scope,
  subject: Subject,
  writes: [Occurrence, ...Occurrence[]],
): Promise<void> {
  const { sources } = program;
  const { earlier, changed } = sources;
  const unread = refusalAt(writes[0], "is given a value that the program never reads", "SUBJECT_NOT_FOUND");
  if (!earlier) {
    if (subject.isBound || (await firstRead(new Reads(program), writes))) return;
    throw unread;
  }

  const formerWrites: Occurrence[] = [];
  for await (const file of earlier.searching(scope, subject.name))
    formerWrites.push(...occurrencesIn(file, subject.name).filter(isWrite));
  const isNew = (write: Occurrence): boolean =>
    !formerWrites.some(
      (former) =>
        (former.file.path === write.file.path || !sources.has(former.file.path)) &&
        !functionAround(former) === !functionAround(write),
    );
  const isNewName = (): boolean => writes.every(isNew) && !formerWrites.some(({ file }) => changed.has(file.path));
  if (await firstRead(new Reads(program, new History(sources, earlier, changed, program.scope)), writes, isNewName))
    return;

  // Nothing that was there before leads to a read. That is no matter if the name is old and its readers were rewritten.
  const formerReads = new Reads(new Program(earlier, program.scope));
  const later = new History(earlier, sources, changed, program.scope);
  const stillRead = await firstRead(
    new Reads(program),
    subject.isBound ? writes : writes.filter((each) => !isNew(each)),
  );
  for (const former of formerWrites) {
    for await (const read of formerReads.of(former)) {
      const reader = { file: read.file, node: functionAround(read) ?? statementAround(read) };
      if (stillRead && !(await later.has(reader))) continue;
      const reason = `\`${former.spelling}\` was read at ${read.file.path}:${lineOf(read.file, read.node).line}, and the change took that read away`;
      throw new Refusal(reason, [lineOf(writes[0].file, writes[0].node)]);
    }
  }
  if (stillRead || subject.isBound) return;
  if (!(await firstRead(new Reads(program), writes))) throw unread;
  throw refusalAt(
    writes[0],
    "came with the change, and no code that was there before reaches a read of it",
    "SUBJECT_NOT_FOUND",
  );
}
