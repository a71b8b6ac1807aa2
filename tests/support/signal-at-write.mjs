// Loaded with --import. Sends this process a signal at the n-th time that it writes, renames or removes a file of an apply.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const [signal, moment] = process.env.TEST_SIGNAL_AT.split(" ");
let count = 0;
for (const [owner, name] of [
  ...["renameSync", "unlinkSync", "rmSync"].map((each) => [fs, each]),
  [fs.promises, "writeFile"],
]) {
  const original = owner[name];
  owner[name] = (...args) => {
    const isOfApply = String(args[0]).startsWith(process.env.TEST_CHECKOUT);
    // Twice, as an impatient person does.
    if (isOfApply && [0, 1].includes((count += 1) - Number(moment))) process.kill(process.pid, signal);
    return original(...args);
  };
}
syncBuiltinESMExports();
