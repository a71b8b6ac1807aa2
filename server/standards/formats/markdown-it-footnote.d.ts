// Its published types name markdown-it's CommonJS declarations, which do not match the ES module's.
declare module "markdown-it-footnote" {
  import type { PluginSimple } from "markdown-it";

  const footnotes: PluginSimple;
  export default footnotes;
}
