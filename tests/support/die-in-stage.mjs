// Preloaded into Onus. It sends itself SIGKILL inside the first write that follows the start of the stage DIE_IN.
import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";

// The project's own commands could not load this file.
delete process.env.NODE_OPTIONS;

const { hash } = crypto;
let reached = false;

crypto.hash = (algorithm, content, ...rest) => {
  // Every event is hashed in the transaction that stores it, as a list that begins with its run and its number.
  if (typeof content === "string" && /^\["\w+",\d+,/.test(content)) {
    if (reached) process.kill(process.pid, "SIGKILL");
    reached = content.includes('"stage.started"') && content.includes(process.env.DIE_IN);
  }
  return hash(algorithm, content, ...rest);
};
syncBuiltinESMExports();
