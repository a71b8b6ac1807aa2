import type * as AstGrep from "@ast-grep/napi";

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

let loaded: Promise<typeof AstGrep> | undefined;

export async function parseWith(grammar: string, text: string): Promise<AstGrep.SgNode> {
  loaded ??= load();
  return (await (await loaded).parseAsync(grammar, text)).root();
}
