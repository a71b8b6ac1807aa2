/** How chat templates mark a call, should the server fail to parse one. */
const MARKUP =
  /<\/?(?:tool_calls?|tool_use|function_calls?|invoke|function)\b[\s=>]|\[TOOL_(?:CALLS|REQUEST)\]|<\|(?:python_tag|tool_call|tool▁call)|<｜tool|```tool_(?:code|call)|"(?:tool_calls?|function_call)"\s*:|\bto=functions\./i;

/** Whether a reply holds a tool call written out as text. To mention a tool in a sentence is not one. */
export function hasTextCall(text: string, toolNames: readonly string[]): boolean {
  if (MARKUP.test(text)) return true;
  if (toolNames.length === 0) return false;
  const name = `(?:${toolNames.join("|")})`;
  // `patch(…)` could be the project's own function, so a one-word name counts only at the start of a line.
  const distinct = `(?:${toolNames.filter((each) => each.includes("_")).join("|") || "(?!)"})`;
  const shapes = [
    String.raw`(?:["']|\b)(?:name|tool|tool_name|function|action)["']?\s*:\s*["']?${name}\b`,
    String.raw`(?:^[\s\x60[]{0,8}${name}|\b${distinct})(?:\((?!\))|["'\x60]?:? {0,3}\{)`,
    String.raw`<${name}[\s>/]`,
  ];
  return new RegExp(shapes.join("|"), "im").test(text);
}
