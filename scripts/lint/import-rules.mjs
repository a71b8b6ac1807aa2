import { relative } from "node:path";
import picomatch from "picomatch";
import { chainTo, importsIn } from "./import-graph.mjs";
import { LAYERS, PURE, PURE_PACKAGES } from "./layers.mjs";

const inServer = (globs) => picomatch(globs.map((glob) => `server/${glob}`));
const [names, matchers, isPure] = [Object.keys(LAYERS), Object.values(LAYERS).map(inServer), inServer(PURE)];

/** Screens, commands and benchmarks lie above every layer. */
function rankOf(file) {
  return file.startsWith("server/") ? matchers.findLastIndex((matches) => matches(file)) : names.length;
}

const FAULTS = {
  direction(file, imported) {
    const [own, other] = [rankOf(file), imported.file ? rankOf(imported.file) : -1];
    if (own < 0) return "This file is in no layer of scripts/lint/layers.mjs.";
    return other > own && `The layer "${names[own]}" may not import from "${names[other] ?? "outside server/"}".`;
  },
  "no-cycle"(file, imported) {
    const chain = chainTo(imported, (each) => each.file === file);
    return chain && `This import leads back here: ${chain.join(" > ")}.`;
  },
  purity(file, imported) {
    const isImpure = (each) => each.package !== undefined && !PURE_PACKAGES.includes(each.package);
    const chain = isPure(file) && chainTo(imported, isImpure, ({ isTypeOnly }) => !isTypeOnly);
    return chain && `A decision must be pure, and this reaches ${chain.join(" > ")}.`;
  },
};

function ruleFor(faultOf) {
  return {
    create: (context) => ({
      Program() {
        const [file, source] = [relative(context.cwd, context.filename), context.sourceCode];
        for (const imported of importsIn(file, source.text)) {
          const message = faultOf(file, imported);
          if (message) context.report({ message, loc: source.getLocFromIndex(imported.offset) });
        }
      },
    }),
  };
}

/** An ESLint plugin. The usual ones do not follow imports of types, which tie files together all the same. */
export const importRules = {
  rules: Object.fromEntries(Object.entries(FAULTS).map(([name, faultOf]) => [name, ruleFor(faultOf)])),
};
