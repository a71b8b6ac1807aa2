import type { SgNode } from "@ast-grep/napi";
import { contains, fieldText, isKind, isSame, kindOf, partsOf } from "../languages/nodes";
import * as syntax from "../languages/syntax";
import { refusalAt } from "../source/occurrences";
import { ANY_KEY, Origins, type Flow } from "./origins";
import { functionAround, keyOf, type Place, type Program } from "./program";

const MOST_STEPS = 20_000;

/** Something that is done with the value, or with an object that holds it. */
export type Arrival = Flow &
  (
    | { kind: "argument"; call: SgNode; callees: Place[] }
    | { kind: "method"; call: SgNode; name: SgNode }
    | { kind: "returned"; from: SgNode }
    | { kind: "stored"; target: SgNode }
    /** `how` follows "an object that". */
    | { kind: "changed"; how: string }
    | { kind: "used" }
  );
type Step = Flow | Arrival;

const WRAPPERS = /^(dict|freeze|Some|Ok)$/;
const SAME_VALUE =
  /^(parenthesized|as|satisfies|non_null|cast|type_cast|pointer|reference|await|try|ternary|conditional|compound_literal|struct)_expression$|^(await|type_assertion|boolean_operator|literal_element|composite_literal|class_literal|shorthand_field_initializer)$/;
const COLLECTIONS =
  /^(list|tuple|set|array|expression_list|tuple_expression|array_expression|array_initializer|initializer_list|literal_value)$/;
const USES =
  /_(statement|clause|declarator|type|parameter|case|label|attribute)$|^(if|while|for|match)_expression$|^(preproc_(el)?if|decorator|annotation|enum_constant|jsx_expression|assignment_pattern|match_arm|static_assert_declaration)$/;
/** They build or convert a value, and do nothing else with it. */
const PURE =
  /^(dict|list|tuple|str|int|bool|bytes|bytearray|len|repr|abs|min|max|freeze|String|Number|Some|Ok|vec|u?int\d*|byte)$/;

function derived(flow: Flow, node: SgNode): Flow {
  return { file: flow.file, node, path: [], taken: true, derived: true };
}

function* throughAccess(flow: Flow, access: syntax.Access): Generator<Step> {
  const [next, ...rest] = flow.path;
  const call = access.name && syntax.callOf(access.node);
  const asked = call && access.key === "get" ? syntax.argumentsOf(call)[0] : undefined;
  if (call && access.name && !asked) {
    yield { ...flow, kind: "method", call, name: access.name };
    if (/^(copy|clone|unwrap|expect)$/.test(access.key ?? "")) yield { ...flow, node: call };
    else if (!flow.instance) yield derived(flow, call);
    return;
  }
  if (access.key === "__dict__") return yield { ...flow, node: access.node };
  const key = asked ? syntax.stringKey(asked) : access.key;
  if (next !== undefined && next !== ANY_KEY && key !== undefined && key !== next) return;
  const isTarget = syntax.assignmentTo(access.node) ?? /^(del|delete)\b/.test(access.node.parent()?.text() ?? "");
  if (isTarget && (key === undefined || next === undefined) && next !== ANY_KEY)
    return yield { ...flow, kind: "changed", how: "is assigned through a computed key" };
  const node = call ?? access.node;
  if (next === undefined) yield derived(flow, node);
  else
    yield {
      ...flow,
      node,
      path: rest,
      taken: flow.taken || rest.length === 0,
      instance: flow.instance && rest.length > 0,
    };
}

function isOverridden(entry: SgNode): boolean {
  const isComputed = (key: SgNode | null): boolean => isKind(key, "computed_property_name", "identifier");
  return entry.nextAll().some((later) => isKind(later, ...syntax.SPREADS) || isComputed(later.field("key")));
}

function* throughSpread(flow: Flow, spread: SgNode): Generator<Step> {
  const container = spread.parent();
  if (flow.path.length > 0 && isKind(container, "object", "dictionary")) {
    if (isOverridden(spread)) yield { ...flow, kind: "changed", how: "is copied under a later spread or computed key" };
    if (container) yield { ...flow, node: container };
  } else yield derived(flow, spread);
}

/** Follows a value forwards: through variables, objects, calls of the program's own functions, and returns. */
export class Trace {
  private readonly origins: Origins;

  constructor(
    private readonly program: Program,
    /** Whether to go on from here. */
    private readonly admits: (flow: Flow) => boolean | Promise<boolean>,
  ) {
    this.origins = new Origins(program);
  }

  /** `write` is the name in an assignment, a declaration or an entry. */
  async *from(write: Place, spelling: string): AsyncGenerator<Arrival> {
    const queue: Step[] = await this.origins.of({ ...write, path: [] }, spelling);
    const seen = new Set<string>();
    for (const step of queue) {
      await this.program.sources.pause();
      if ("kind" in step) {
        yield step;
        continue;
      }
      const key = [keyOf(step), step.path.join(), step.derived, step.instance, step.byName, step.escapes].join();
      if (seen.has(key) || !(await this.admits(step))) continue;
      if (seen.add(key).size > MOST_STEPS)
        throw refusalAt({ ...write, spelling }, "is handed on through too many places");
      if (step.escapes) queue.push({ ...step, kind: "used" });
      else for await (const next of this.step({ ...step, byName: false })) queue.push(next);
    }
  }

  private async *step(flow: Flow): AsyncGenerator<Step> {
    const { node, path, file } = flow;
    const parent = node.parent();
    if (!parent) return;
    const access = syntax.accessAt(parent);
    if (access && path[0] === ANY_KEY) yield* this.visit(flow, access);
    if (access) return yield* isSame(access.object, node) ? throughAccess(flow, access) : [derived(flow, parent)];
    if (syntax.assignmentTo(node)) return yield { ...flow, kind: "changed", how: "is replaced" };
    const call = syntax.callOf(node);
    if (call && !isSame(call, node)) return yield { ...flow, node: call };

    const target = syntax.targetOf(parent);
    if (target) return yield* this.store(flow, target);
    if (isKind(parent, ...syntax.ARGUMENTS)) return yield* this.pass(flow, parent);
    if (isKind(parent, ...syntax.SPREADS)) return yield* throughSpread(flow, parent);
    if (isKind(parent, "keyword_argument")) return yield { ...flow, node: parent };
    if (isKind(parent, ...syntax.ENTRIES, "object")) {
      const entry = isKind(parent, "object") ? node : parent;
      const written = isSame(entry, node) ? node : partsOf(entry)[0];
      const key = syntax.stringKey(written) ?? /^\.?(\w+)$/.exec(written?.text() ?? "")?.[1] ?? ANY_KEY;
      return yield this.origins.within({ ...flow, node: entry.parent() ?? entry }, key);
    }
    const from = functionAround(flow);
    const isBody = (each: SgNode): boolean => isSame(from?.field("body"), each);
    if (from && (/^(return|yield)/.test(kindOf(parent)) || isBody(node) || isBody(parent)))
      return yield* this.giveBack(flow, from);
    if (isKind(parent, "expression_statement")) return;
    if (isKind(parent, "expression_list") && partsOf(parent).length === 1) return yield { ...flow, node: parent };
    if (COLLECTIONS.test(kindOf(parent))) return yield this.origins.within({ ...flow, node: parent }, ANY_KEY);
    if (USES.test(kindOf(parent))) {
      yield { ...flow, kind: "used" };
      // A loop's variable takes each entry in turn.
      const each = path[0] === ANY_KEY && /for|range/.test(kindOf(parent)) && parent.field("left");
      if (each) yield* await this.origins.ofTarget({ ...flow, node: each, path: path.slice(1) });
      return;
    }
    const operator = fieldText(parent, "operator");
    if (operator === "|" && file.language.family === "python" && path.length > 0 && isSame(parent.field("left"), node))
      yield { ...flow, kind: "changed", how: "is merged with another" };
    const isKept = SAME_VALUE.test(kindOf(parent)) || /^(\|\||\?\?|&&)$/.test(operator) || /^[&*]/.test(parent.text());
    yield isKept ? { ...flow, node: parent } : derived(flow, parent);
  }

  /** `all.forEach((each) => …)` gives each entry to the function. */
  private async *visit(flow: Flow, access: syntax.Access): AsyncGenerator<Step> {
    const call = syntax.callOf(access.node);
    const [visitor] = call ? syntax.argumentsOf(call) : [];
    if (!visitor || !isKind(visitor, ...flow.file.language.functions)) return;
    for (const node of syntax.parametersOf(visitor).slice(0, 1))
      yield* await this.origins.ofTarget({ ...flow, node, path: flow.path.slice(1) });
  }

  private async *store(flow: Flow, target: SgNode): AsyncGenerator<Step> {
    if (contains(target, flow.node)) return yield { ...flow, kind: "used" };
    yield { ...flow, kind: "stored", target };
    yield* await this.origins.ofTarget({ ...flow, node: target });
  }

  private async *pass(flow: Flow, list: SgNode): AsyncGenerator<Step> {
    const call = list.parent();
    if (!call || isKind(call, "class_definition")) return;
    if (!isKind(call, ...syntax.CALLS)) return yield derived(flow, call);
    const callee = syntax.calleeOf(call);
    if (callee?.text() === "dict" && flow.path.length > 0 && isOverridden(flow.node))
      yield { ...flow, kind: "changed", how: "is merged with another" };
    if (PURE.test(callee?.text() ?? ""))
      return yield WRAPPERS.test(callee?.text() ?? "") ? { ...flow, node: call } : derived(flow, call);

    const callees = callee ? await this.program.functionsNamed({ file: flow.file, node: callee }) : [];
    yield { ...flow, kind: "argument", call, callees };
    const position = partsOf(list).findIndex((each) => isSame(each, flow.node));
    const keyword = isKind(flow.node, "keyword_argument") && fieldText(flow.node, "name");
    for (const { file, node } of callees) {
      const parameters = syntax.parametersOf(node);
      const parameter = keyword ? parameters.find((each) => each.text() === keyword) : parameters[position];
      if (parameter) yield* await this.origins.ofTarget({ ...flow, file, node: parameter });
    }
    if (callees.length === 0 && !flow.instance) yield derived(flow, call);
  }

  private async *giveBack(flow: Flow, from: SgNode): AsyncGenerator<Step> {
    yield { ...flow, kind: "returned", from };
    const name = syntax.nameOf(from);
    if (!name) return yield derived(flow, from);
    for (const { file, target } of await this.program.referencesTo({ file: flow.file, node: name }))
      yield { ...flow, file, node: syntax.callOf(target) ?? target };
  }
}
