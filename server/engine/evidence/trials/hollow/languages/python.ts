import type { SgNode } from "@ast-grep/napi";
import { enclosing, fieldText, isKind, partsOf } from "../../../predicates/languages/nodes";
import { type Edit, insertBefore, spanOf } from "../edits";
import { findKinds, type Guarding, type Source, type Table } from "../table";

const FUNCTIONS = ["function_definition", "lambda"];
const CONDITION = "_onus_armed()";

/** Python itself calls these, and raises or loops for ever unless they do their work. */
const PLUMBING = new RegExp(
  "^(__(new|a?enter|a?exit|getattr|getattribute|setattr|delattr|dir|get|set_name|init_subclass|class_getitem|" +
    "prepare|mro_entries|instancecheck|subclasscheck|subclasshook|await|aiter|reduce|reduce_ex|getnewargs|" +
    "getnewargs_ex|getstate|setstate|copy|deepcopy|buffer)__|_missing_|_generate_next_value_)$",
);

/** These need their function to yield, or compile it. */
const EXACTING_DECORATOR = /^@[\w.]*(contextmanager|jit|vectorize|fixture|hookimpl|\bscript|\bcfunc)\b/;

/** The statements for zero and for non-zero, in methods whose result Python checks. */
const CHECKED_RESULTS: readonly [RegExp, string, string][] = [
  [/^__(init|post_init|del)__$/, "return", "return"],
  [/^__(len|length_hint|hash|int|index|sizeof)__$/, "return 0", "return 1"],
  [/^__bool__$/, "return False", "return True"],
  [/^__float__$/, "return 0.0", "return 1.0"],
  [/^__complex__$/, "return 0j", "return 1j"],
  [/^__(repr|str|format|fspath)__$/, 'return ""', 'return "x"'],
  [/^__bytes__$/, 'return b""', 'return b"x"'],
  [/^__(iter|reversed)__$/, "return ().__iter__()", "return (True,).__iter__()"],
  [/^__next__$/, "raise StopIteration", "raise StopIteration"],
  [/^__anext__$/, "raise StopAsyncIteration", "raise StopAsyncIteration"],
];

/** Doctests and pytest-xdist's workers run as module bodies too, but are not imports. */
function helper({ isArmed }: Guarding): string[] {
  return [
    `def ${CONDITION}:`,
    "    import sys",
    "    frame = sys._getframe(1)",
    "    while frame is not None:",
    '        if frame.f_code.co_name == "<module>" and not frame.f_code.co_filename.startswith("<"):',
    '            if frame.f_globals.get("__name__") not in ("__main__", "__channelexec__"):',
    "                return False",
    "        frame = frame.f_back",
    `    return ${isArmed ? "True" : "False"}`,
    "",
    "",
    "",
  ];
}

function isDocstring(statement: SgNode | undefined): boolean {
  return isKind(statement, "expression_statement") && isKind(partsOf(statement)[0], "string", "concatenated_string");
}

/** Null where something else comes first on the node's line. */
function indentOf({ text }: Source, node: SgNode): string | null {
  const { start } = spanOf(node);
  const before = text.slice(start - node.range().start.column, start);
  return /^\s*$/.test(before) ? before : null;
}

function exitOf(definition: SgNode, isGenerator: boolean, { isNonZero }: Guarding): string {
  if (isGenerator) return isNonZero ? "yield True; return" : "return";
  const name = fieldText(definition, "name");
  const checked = CHECKED_RESULTS.find(([names]) => names.test(name));
  if (checked) return checked[isNonZero ? 2 : 1];
  return isNonZero ? "return True" : "return None";
}

function prepend(source: Source, definition: SgNode, body: SgNode, statement: string): Edit[] {
  const [first, second] = partsOf(body);
  const target = isDocstring(first) ? second : first;
  if (!first || !target) return [];
  const newLine = source.lineEnding + (indentOf(source, first) ?? `${indentOf(source, definition) ?? ""}    `);
  const sharingALine = [...new Set([first, target])].filter((node) => indentOf(source, node) === null);
  return [...sharingALine.map((node) => insertBefore(node, newLine)), insertBefore(target, statement + newLine)];
}

function isLeftWhole(definition: SgNode): boolean {
  const parent = definition.parent();
  const decorators = isKind(parent, "decorated_definition") ? partsOf(parent).slice(0, -1) : [];
  return PLUMBING.test(fieldText(definition, "name")) || decorators.some((one) => EXACTING_DECORATOR.test(one.text()));
}

function isTest(definition: SgNode): boolean {
  const name = fieldText(definition, "name");
  if (isKind(definition, "function_definition")) return name.startsWith("test_");
  return /^Test(?![a-z])/.test(name) || /TestCase\b/.test(fieldText(definition, "superclasses"));
}

export const python: Table = {
  functions: FUNCTIONS,
  guarder(source, guarding) {
    const generators = new Set(findKinds(source.root, "yield").map((node) => enclosing(node, FUNCTIONS)?.id()));
    return (definition, body) => {
      if (isKind(definition, "lambda")) {
        return [insertBefore(body, `${guarding.isNonZero ? "True" : "None"} if ${CONDITION} else `)];
      }
      if (isLeftWhole(definition)) return [];
      const exit = exitOf(definition, generators.has(definition.id()), guarding);
      return prepend(source, definition, body, `if ${CONDITION}: ${exit}`);
    };
  },
  support(source, guarding) {
    const first = partsOf(source.root).find(
      (statement, index) => !isKind(statement, "future_import_statement") && !(index === 0 && isDocstring(statement)),
    );
    if (!first) return [];
    const lines = [...(indentOf(source, first) === null ? [""] : []), ...helper(guarding)];
    return [insertBefore(first, lines.join(source.lineEnding))];
  },
  inlineTests: ({ root }) =>
    [
      ...findKinds(root, "function_definition", "class_definition")
        .filter(isTest)
        .map((test) => (isKind(test.parent(), "decorated_definition") ? (test.parent() ?? test) : test)),
      ...root.findAll({ rule: { kind: "string", regex: ">>> ", inside: { kind: "expression_statement" } } }),
    ].map(spanOf),
  constants: ({ root }) =>
    findKinds(root, "assignment")
      .filter((assignment) => isKind(assignment.field("left"), "identifier", "pattern_list"))
      .filter((assignment) => !enclosing(assignment, FUNCTIONS) && !/TypeAlias/.test(fieldText(assignment, "type")))
      .map((assignment) => ({ name: fieldText(assignment, "left"), value: assignment.field("right") }))
      .filter(({ name }) => !/^(_\w+_|TYPE_CHECKING|MYPY\w*)$/.test(name)),
  values: {
    literals: ["integer", "float", "string", "true", "false"],
    collections: ["list", "tuple", "set", "dictionary", "expression_list", "argument_list"],
    operations: ["binary_operator", "unary_operator", "parenthesized_expression", "concatenated_string"],
    contentOf(node) {
      if (isKind(node, "pair", "keyword_argument")) return node.field("value");
      const holdsData = /^([\w.]+\.)?(bytes|bytearray|frozenset|set|tuple|list|dict|OrderedDict|MappingProxyType)$/;
      if (!isKind(node, "call") || !holdsData.test(fieldText(node, "function"))) return null;
      const [first] = partsOf(node.field("arguments"));
      if (isKind(first, "keyword_argument")) return node.field("arguments");
      return first;
    },
  },
};
