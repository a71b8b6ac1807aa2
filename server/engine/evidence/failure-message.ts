import { abridge } from "@/server/platform/words";

const MESSAGE_CHARACTERS = 600;
const STACK_FRAME = /^\s*(at (?:async |new )?\S+(?: \(|\(|:\d+:\d+$)|\.\.\. \d+ )/;

/** A failure's output in short, without its stack. */
export function whatFailureSays(output: string): string {
  const lines = abridge(output, 20 * MESSAGE_CHARACTERS).split(/\r?\n/);
  return abridge(lines.filter((line) => line.trim() !== "" && !STACK_FRAME.test(line)).join("\n"), MESSAGE_CHARACTERS);
}
