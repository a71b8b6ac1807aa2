import { codeOf } from "@/server/platform/errors";
import { Refusal, type Tool } from "@/server/platform/model/tool";
import type { Host } from "../host";
import { readFileTool, searchFilesTool } from "./reading";
import { terminalTool } from "./terminal";
import { deleteFileTool, patchTool, writeFileTool } from "./writing";

/** A path that the system rejects is the model's slip, and no reason to end the run. */
function refusingOnSystemErrors(tool: Tool): Tool {
  const call: Tool["call"] = (input) =>
    tool.call(input).catch((error: unknown) => {
      const code = codeOf(error);
      throw /^E(NOENT|NOTDIR|ISDIR|EXIST|ACCES|PERM|NAMETOOLONG|LOOP)$/.test(code)
        ? new Refusal(`That path cannot be used (${code}).`)
        : error;
    });
  return { ...tool, call };
}

export function codingTools(host: Host, { readOnly }: { readOnly: boolean }, more: Tool[] = []): Tool[] {
  const changing = readOnly ? [] : [patchTool, writeFileTool, deleteFileTool, terminalTool];
  return [...[readFileTool, searchFilesTool, ...changing].map((make) => make(host)), ...more].map(
    refusingOnSystemErrors,
  );
}
