import { expect, it } from "vitest";
import { hasTextCall } from "./text-call";

const NAMES = ["standard_search", "patch", "terminal"];

it.each([
  '<tool_call>\n{"name": "x"}',
  '```json\n{"name": "standard_search", "arguments": {}}\n```',
  'Let me look: standard_search(query="version")',
  '[TOOL_CALLS] [{"name": "x"}]',
  '<function=patch>{"path": "a"}</function>',
  '<invoke name="terminal">',
  "Action: terminal\nAction Input: ls",
  'patch({"path": "a"})',
])("sees a call in %j", (text) => expect(hasTextCall(text, NAMES)).toBe(true));

it.each(["I used standard_search to find Rule 2-1.", "I changed the patch() function, and ran it in the terminal."])(
  "sees none in %j",
  (text) => expect(hasTextCall(text, NAMES)).toBe(false),
);
