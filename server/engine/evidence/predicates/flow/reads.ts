import type { SgNode } from "@ast-grep/napi";
import { enclosing, isKind, partsOf } from "../languages/nodes";
import * as syntax from "../languages/syntax";
import type { Occurrence } from "../source/occurrences";
import { serialises } from "./callees";
import { statementAround, type History } from "./history";
import type { Flow } from "./origins";
import { classAround, functionAround, isUnit, keyOf, unitsAround, type Place, type Program } from "./program";
import { Trace, type Arrival } from "./trace";

/** They run when their class is used, and nothing names them. */
const IMPLICIT_METHODS = /^(constructor|__\w+__)$/;

/** `assert version == 3` checks the value and uses it for nothing. */
function onlyAsserts({ node }: Place): boolean {
  const statement = enclosing(node, ["assert_statement", "static_assert_declaration", "expression_statement"]);
  const [, tested] = /^(?:_?[sS]tatic_|debug_|console\.)?assert\w*([^]*)/.exec(statement?.text() ?? "") ?? [];
  return tested !== undefined && new Set(tested.replace(/"[^"]*"|'[^']*'/g, "").match(/\b[a-z_][\w.]*/gi)).size === 1;
}

/** Finds where a program uses a value. With a `history`, only where code that was there before leads. */
export class Reads {
  private readonly reached = new Map<string, boolean>();

  constructor(
    private readonly program: Program,
    private readonly history?: History,
  ) {}

  /** `isNew`: the change brought the name in, so a member of that name which was read before is another one. */
  async *of(write: Occurrence, isNew = false): AsyncGenerator<Arrival> {
    if (!(await this.mayRun(write))) return;
    const admits = async (flow: Flow): Promise<boolean> =>
      !(isNew && flow.byName && (await this.history?.hasText(flow))) && (await this.mayRun(flow));
    for await (const arrival of new Trace(this.program, admits).from(write, write.spelling)) {
      if ((await this.isUse(arrival)) && !onlyAsserts(arrival)) yield arrival;
    }
  }

  private async wasThere(part: Place): Promise<boolean> {
    return this.history?.has(part) ?? true;
  }

  private async isUse(arrival: Arrival): Promise<boolean> {
    const { file, instance } = arrival;
    const inFunction = functionAround(arrival) !== undefined;
    if (!inFunction && !(await this.wasThere({ file, node: statementAround(arrival) }))) return false;
    switch (arrival.kind) {
      case "argument": {
        if (instance) return serialises(arrival.call);
        // A new function is followed, and must itself use what it is given.
        const known = await Promise.all(arrival.callees.map((callee) => this.wasThere(callee)));
        return known.length === 0 || known.includes(true);
      }
      case "method":
        return arrival.path.length > 0 && serialises(arrival.call);
      case "returned": {
        // Whoever calls a function that is inside another is in sight, and is followed.
        const [from, name] = [{ file, node: arrival.from }, syntax.nameOf(arrival.from)];
        const isOpen = name && (!functionAround(from) || this.program.isMember({ file, node: name }));
        return !instance && Boolean(isOpen) && this.wasThere(from);
      }
      case "stored": {
        const target = { file, node: arrival.target };
        if (!arrival.taken || syntax.isExport(target.node) || target.node.text() === "_") return false;
        const isPart = [target.node, ...partsOf(target.node)].some(syntax.accessAt);
        return !inFunction || (isPart && ((await this.history?.hasText(target)) ?? true));
      }
      case "used":
        return !instance && !isKind(arrival.node.parent(), "export_statement");
      case "changed":
        return false;
    }
  }

  private async mayRun(place: Place): Promise<boolean> {
    if (syntax.isDeadCode(place.node)) return false;
    const unit = this.namedFunctionAround(place);
    if (!unit || !this.history) return true;
    const key = keyOf({ file: place.file, node: unit });
    const reached = this.reached.get(key) ?? (await this.isReached({ file: place.file, node: unit }, new Set()));
    this.reached.set(key, reached);
    return reached;
  }

  private namedFunctionAround(place: Place): SgNode | undefined {
    return unitsAround(place).find((unit) => !isKind(unit, ...syntax.CLASSES) && syntax.nameOf(unit));
  }

  /** Whether this function, class or statement was there before, or is named by one that is reached. */
  private async isReached(part: Place, seen: Set<string>): Promise<boolean> {
    const { file, node } = part;
    if (seen.has(keyOf(part))) return false;
    seen.add(keyOf(part));
    if (await this.wasThere(part)) return true;

    const defining = [node, ...partsOf(node), ...partsOf(node).flatMap(partsOf)].find(syntax.targetOf);
    const name = isUnit(file, node) ? syntax.nameOf(node) : syntax.lastName(syntax.targetOf(defining));
    if (!name) return false;
    const owner = classAround(part);
    if (owner && (IMPLICIT_METHODS.test(name.text()) || name.text() === syntax.nameOf(owner)?.text()))
      return this.isReached({ file, node: owner }, seen);

    const definition = { file, node: name };
    for (const reference of await this.program.referencesTo(definition)) {
      const { target } = reference;
      const isIdle = isKind(target.parent(), "expression_statement") && !syntax.callOf(target);
      if (isIdle || syntax.isDeadCode(target) || syntax.assignmentTo(target)) continue;
      // A call that was already written meant some other method of that name.
      if (syntax.qualifierOf(reference.node) && this.program.isMember(definition))
        if (await this.history?.hasText({ file: reference.file, node: target })) continue;
      const around = this.namedFunctionAround(reference) ?? statementAround(reference);
      if (syntax.isExport(around) && !functionAround(reference)) continue;
      if (await this.isReached({ file: reference.file, node: around }, seen)) return true;
    }
    return false;
  }
}
