import type { SgNode } from "@ast-grep/napi";
import type { Write } from "../languages/language";
import { contains, isKind, isSame, partsOf, startOf } from "../languages/nodes";
import * as syntax from "../languages/syntax";
import { refusalAt, type Occurrence } from "../source/occurrences";
import * as callee from "./callees";
import { ANY_KEY, type Flow } from "./origins";
import { functionAround, type Program } from "./program";
import { Trace, type Arrival } from "./trace";

type Of<Kind> = Extract<Arrival, { kind: Kind }>;

const NOTHING = /^(null|undefined|None|nil|NULL|nullptr)$/;

/** Every key is written out, so the subject's would have been seen by its name. */
function spellsKeys(argument: SgNode): boolean {
  if (isKind(argument, "keyword_argument") || syntax.stringKey(argument) !== undefined) return true;
  const isPlain = (key: SgNode | null): boolean => isKind(key, "property_identifier", "string");
  return isKind(argument, "object", "dictionary") && partsOf(argument).every((entry) => isPlain(entry.field("key")));
}

function doubtOfArgument({ call, callees, node, instance, file }: Of<"argument">): string | undefined {
  if (callees.length > 0) return undefined;
  const name = syntax.calleeOf(call)?.text() ?? "a call";
  const all = syntax.argumentsOf(call);
  const later = all.slice(all.findIndex((each) => isSame(each, node)) + 1);
  const isSource = later.length < all.length - 1;
  if (callee.copies(call) && (name.startsWith("mem") ? isSource : later.every(spellsKeys))) return undefined;
  if (/^(setattr|defineProperty|set)$/.test(name) && later[0] && spellsKeys(later[0])) return undefined;
  if (file.language.family === "rust" && !node.text().startsWith("&mut")) return undefined;
  const doubt = `is passed to \`${name}\`, which may change it`;
  if ((callee.fills(call) && name !== "from") || /^Reflect\.(set|delete)/.test(call.text())) return doubt;
  // An object that is made in the call has no other name, through which a change would show.
  const isLent = /^[&(]/.test(node.text()) || (!instance && syntax.lastName(node) !== undefined);
  return isLent && !callee.serialises(call) && !callee.inspects(call) && name !== "from" ? doubt : undefined;
}

async function doubtOfMethod(program: Program, { call, name, path, file }: Of<"method">): Promise<string | undefined> {
  const changes =
    path.length === 0
      ? callee.changesLength(call)
      : path[0] !== ANY_KEY && (callee.changesKeys(call) || callee.fills(call));
  const given = syntax.argumentsOf(call);
  if (!changes || (path.length > 0 && callee.changesKeys(call) && given.length > 0 && given.every(spellsKeys)))
    return undefined;
  const isOwn = path.length > 0 && (await program.functionsNamed({ file, node: name })).length > 0;
  return isOwn ? undefined : `has \`${name.text()}\` called on it`;
}

function doubtOfChange(arrival: Of<"changed">, writes: Occurrence[], traced: Flow[]): string | undefined {
  const { file, node, path, how, instance } = arrival;
  const assignment = syntax.assignmentTo(node);
  if (!assignment || /^[^=]*[+*|]=/.test(assignment.text())) return how;
  const value = assignment.field("right") ?? assignment.field("value");
  // A list that is put under another name leaves the first one as it was, and another instance is traced by itself.
  if (!value || path.length === 0 || NOTHING.test(value.text())) return undefined;
  if (instance && !isKind(value, "initializer_list", "pointer_expression")) return undefined;
  return [...writes, ...traced].some((each) => each.file === file && contains(value, each.node)) ? undefined : how;
}

/** `memset(&h, 0, sizeof h); h.version = 3;` */
function isOverwritten(arrival: Arrival, writes: Occurrence[]): boolean {
  const body = functionAround(arrival);
  const holder = arrival.node.text().replace(/^[&*]/, "");
  return writes.some(
    (write) =>
      write.file === arrival.file &&
      isSame(functionAround(write), body) &&
      startOf(write.node) > startOf(arrival.node) &&
      (syntax.qualifierOf(write.node)?.text() ?? "this") === holder,
  );
}

/** Refuses where an object that holds the subject, or a list that is the subject, may change with no word of its name. */
export async function refuseUnnamedWrites(
  program: Program,
  writes: Occurrence<Write>[],
  canGrow: boolean,
): Promise<void> {
  const traced: Flow[] = [];
  const arrivals: [Occurrence, Arrival][] = [];
  const admits = (flow: Flow): boolean => !flow.derived && (canGrow || flow.path.length > 0) && traced.push(flow) > 0;
  for (const write of writes) {
    const { form, declares, value } = write.use;
    const isFixed = form === "symbol" || (declares && (form === "constant" || value.kind === "list") && !canGrow);
    if (isFixed) continue;
    for await (const arrival of new Trace(program, admits).from(write, write.spelling)) arrivals.push([write, arrival]);
  }
  for (const [{ spelling }, arrival] of arrivals) {
    let doubt: string | undefined;
    if (arrival.kind === "argument") doubt = doubtOfArgument(arrival);
    if (arrival.kind === "method") doubt = await doubtOfMethod(program, arrival);
    if (arrival.kind === "changed") doubt = doubtOfChange(arrival, writes, traced);
    if (doubt === undefined || isOverwritten(arrival, writes)) continue;
    const holder = arrival.path.length > 0 ? "is in an object" : "is a list";
    throw refusalAt({ ...arrival, spelling }, `${holder} that ${doubt}`);
  }
}
