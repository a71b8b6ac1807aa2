// Usage: main.ts github|gitlab. Prints who approved the head commit, or nothing. Any failure is no approval.
import { z } from "zod";
import { noApproval, type Approval } from "./api";
import { githubApproval } from "./github";
import { gitlabApproval } from "./gitlab";

/** It is written to a file of `key=value` lines. */
const PLAIN_NAME = /^\w[\w.-]*$/;

function failure(error: unknown): Approval {
  if (error instanceof z.ZodError)
    return noApproval(`the job lacks ${error.issues.map(({ path }) => path.join(".")).join(", ")}`);
  return noApproval(`it could not be looked up (${error instanceof Error ? error.message : "no reason given"})`);
}

const lookUp = { github: githubApproval, gitlab: gitlabApproval }[z.enum(["github", "gitlab"]).parse(process.argv[2])];
const approval = await lookUp(process.env).catch(failure);
if (approval.name === null) console.error(`No approval: ${approval.reason}.`);
else if (!PLAIN_NAME.test(approval.name)) console.error("No approval: the reviewer's name has unusual characters.");
else {
  console.error(`The head commit is approved by ${approval.name}.`);
  console.log(approval.name);
}
