import type * as AstGrep from "@ast-grep/napi";
import { kindOf } from "./nodes";

async function load(): Promise<typeof AstGrep> {
  const [astGrep, c, cpp, go, java, python, rust] = await Promise.all([
    import("@ast-grep/napi"),
    import("@ast-grep/lang-c"),
    import("@ast-grep/lang-cpp"),
    import("@ast-grep/lang-go"),
    import("@ast-grep/lang-java"),
    import("@ast-grep/lang-python"),
    import("@ast-grep/lang-rust"),
  ]);
  // ast-grep heeds only the first registration in a process, so all grammars go in together.
  astGrep.registerDynamicLanguage({
    c: c.default,
    cpp: cpp.default,
    go: go.default,
    java: java.default,
    python: python.default,
    rust: rust.default,
  });
  return astGrep;
}

let loading: Promise<typeof AstGrep> | undefined;
let loaded: typeof AstGrep | undefined;

/** Parses off the main thread. */
export async function parseWith(grammar: string, text: string): Promise<AstGrep.SgNode> {
  loaded = await (loading ??= load());
  return (await loaded.parseAsync(grammar, text)).root();
}

/** For a short text taken from a file that has been parsed. */
export function parseFragment(grammar: string, text: string): AstGrep.SgNode {
  if (!loaded) throw new Error("A fragment was parsed before any file.");
  return loaded.parse(grammar, text).root();
}

/** A token that the parser had to invent has no text. */
export function findSyntaxError(root: AstGrep.SgNode): AstGrep.SgNode | undefined {
  return root
    .findAll({ rule: { any: [{ kind: "ERROR" }, { regex: "^$" }] } })
    .find((node) => !/_content$|^doc_comment$/.test(kindOf(node)));
}
