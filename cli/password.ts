import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { InputError } from "@/server/platform/errors";

async function askTwice(email: string): Promise<string> {
  // The line is edited as usual, and its echo goes nowhere.
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  const lines = terminal[Symbol.asyncIterator]();
  const ask = async (prompt: string): Promise<string> => {
    process.stderr.write(prompt);
    const line = await lines.next();
    process.stderr.write("\n");
    if (line.done) throw new InputError("No password was given, and nothing was changed.");
    return line.value;
  };
  try {
    const password = await ask(`Password for ${email}: `);
    if ((await ask("The same again: ")) !== password) throw new InputError("The two passwords differ.");
    return password;
  } finally {
    terminal.close();
  }
}

/** From a prompt or a pipe. An argument would show in the list of processes and in the shell's history. */
export async function readPassword(email: string): Promise<string> {
  if (process.stdin.isTTY) return askTwice(email);
  const password = (await text(process.stdin)).replace(/\r?\n$/, "");
  if (!/^.+$/.test(password)) throw new InputError("Give the password as one line on standard input.");
  return password;
}
