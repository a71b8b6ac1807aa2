import type { SgNode } from "@ast-grep/napi";
import { isKind } from "../../predicates/languages/nodes";

/** Stands in a title for text that is known only when the test runs. */
export const ANY = "\0";

/** Runners join a test's titles in several ways, and XML does not keep white space. */
export function plain(title: string): string {
  return title.replace(/\s+(?:[>›]\s+)*/g, " ").trim();
}

export function titleOf(node: SgNode): string {
  if (node.is("string_fragment")) return node.text();
  if (node.is("escape_sequence")) return /^\\["'`\\]$/.test(node.text()) ? node.text().slice(1) : ANY;
  const joined =
    isKind(node, "string", "template_string") || (node.is("binary_expression") && node.child(1)?.text() === "+");
  return joined ? node.namedChildren().map(titleOf).join("") : ANY;
}

/** The title of `each` and `for`, in which `%s` and `$name` are filled in. */
export function withPlaceholders(title: string): string {
  return title.replace(/%[a-zA-Z#$%]|\$[\w#.]+/g, ANY);
}

export function hasText(title: string): boolean {
  return /[^\s\0]/.test(title);
}

export function fits(title: string, name: string): boolean {
  if (!title.includes(ANY)) return title === name;
  const pieces = title.split(ANY).map((piece) => piece.trim());
  const [first = "", last = ""] = [pieces.shift(), pieces.pop()];
  if (!name.startsWith(first) || !name.endsWith(last)) return false;
  let from = first.length;
  for (const piece of pieces) {
    const at = name.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return from <= name.length - last.length;
}
