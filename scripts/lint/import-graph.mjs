import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";

const EXTENSIONS = [".ts", ".tsx", "/index.ts"];
const known = new Map();

/** A file of the project, from its root, or else the name of a package. Null for what is generated, and for styles and data. */
function targetOf(file, specifier) {
  if (!/^(@\/|\.)/.test(specifier)) return { package: specifier };
  const path = specifier.startsWith("@/") ? specifier.slice(2) : join(dirname(file), specifier);
  const found = EXTENSIONS.map((extension) => path + extension).find(existsSync);
  return found && !found.includes("/generated/") ? { file: found } : null;
}

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  return ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword && node.arguments[0];
}

/** What a file imports: at its top, lazily or for types alone. */
export function importsIn(file, text) {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const imports = [];
  const visit = (node) => {
    const specifier = specifierOf(node);
    const target = specifier && ts.isStringLiteral(specifier) && targetOf(file, specifier.text);
    const isTypeOnly = Boolean(node.importClause?.isTypeOnly || node.isTypeOnly || ts.isImportTypeNode(node));
    if (target) imports.push({ ...target, isTypeOnly, offset: node.getStart(source) });
    ts.forEachChild(node, visit);
  };
  visit(source);
  return imports;
}

function importsOf(file) {
  if (!known.has(file)) known.set(file, importsIn(file, readFileSync(file, "utf8")));
  return known.get(file);
}

/** The shortest chain of imports from `first` to one that `isGoal`, by those that `follows`. */
export function chainTo(first, isGoal, follows = () => true) {
  const [chains, seen] = [[[first]].filter(() => follows(first)), new Set()];
  for (const chain of chains) {
    const last = chain.at(-1);
    if (isGoal(last)) return chain.map((each) => each.file ?? each.package);
    if (!last.file || seen.has(last.file)) continue;
    seen.add(last.file);
    chains.push(
      ...importsOf(last.file)
        .filter(follows)
        .map((next) => [...chain, next]),
    );
  }
  return null;
}
