import { Argument, Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "@/package.json";
import { RESULTS } from "@/server/boards/engine/decide";
import { withFullDiskExplained } from "@/server/platform/disk-full";
import { InputError, messageOf } from "@/server/platform/errors";
import { ROLES } from "@/server/platform/roles";
import { claimAbandonedEntries } from "@/server/runs/apply-journal";
import { inform } from "./output";

// Each command is loaded when it is called, so that `--help` and the small ones start quickly.

const BAD_INPUT = 2;
const INTERNAL_ERROR = 4;

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(text);
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function reportOption(): Option {
  const description = "also write a report, in the format of its extension; may be repeated";
  return new Option("--report <file>", description).argParser(repeated);
}

const program = new Command("onus")
  .description("Show whether code meets a standard, from its tests and its source.")
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: () => undefined })
  .hook("preAction", async () => {
    const abandoned = claimAbandonedEntries();
    if (abandoned.length > 0) await (await import("@/server/runs/apply")).recoverApplies(inform, abandoned);
  });

function command(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option("--json", "print one JSON value");
}

function projectCommand(usage: string, description: string): Command {
  return command(program, usage, description).option("--project <dir>", "the project's folder", ".");
}

command(program, "serve", "start the dashboard")
  .addOption(new Option("--port <n>", "0 picks a free one").env("PORT").default(3000).argParser(port))
  .option("--no-worker", 'leave runs, test listings and the reading of standards to "onus worker"')
  .option("--host <h>", "the address to listen on; beyond loopback, people must sign in", "127.0.0.1")
  .addOption(new Option("--dev").hideHelp())
  .action(async (options: unknown) => (await import("./serve")).serveCommand(options));

command(program, "worker", "take queued jobs from the database, and carry them out")
  .option("--concurrency <n>", "how many of each kind at once", "2")
  .action(async (options: unknown) => (await import("./worker")).workerCommand(options));

const standard = program.command("standard").description("add and read standards");

command(standard, "add <paths...>", "read a standard from files, a folder or a URL, and store its provisions")
  .requiredOption("--id <id>", "the name that projects bind it by")
  .requiredOption("--revision <rev>", "its revision")
  .option("--licence <kind>", "public, or licensed (the default), whose text needs consent to leave the machine")
  .option("--text-column <name>", "in a requirement list, the column that holds the requirements")
  .option("--id-column <name>", "in a requirement list, the column that holds their ids")
  .action(async (paths: string[], options: unknown) => (await import("./standard")).addCommand(paths, options));

command(standard, "list", "list the stored standards").action(async (options: unknown) =>
  (await import("./standard")).listCommand(options),
);

command(standard, "provisions <id>", "list a standard's provisions")
  .requiredOption("--revision <rev>", "its revision")
  .action(async (id: string, options: unknown) => (await import("./standard")).provisionsCommand(id, options));

command(standard, "diff <id> <from> <to>", "show what differs between two revisions, or two standards")
  .option("--other-id <id>", "the id of the second, if it is another standard")
  .option("--project <dir>", "also show which of this project's bindings each difference affects")
  .action(async (id: string, from: string, to: string, options: unknown) =>
    (await import("./standard-diff")).diffCommand(id, from, to, options),
  );

command(standard, "switch <id> <revision>", "bind another revision or standard, and carry over what is unchanged")
  .option("--replace <id>", "the bound standard that it replaces, if that has another id")
  .option("--project <dir>", "the project's git repository", ".")
  .action(async (id: string, revision: string, options: unknown) =>
    (await import("./standard-diff")).switchCommand(id, revision, options),
  );

command(standard, "rename <id> <new-id>", "give a stored standard another id, or a revision another name")
  .option("--revision <rev>", "rename only this revision")
  .option("--new-revision <rev>", "what to call the revision")
  .action(async (id: string, newId: string, options: unknown) =>
    (await import("./standard-manage")).renameCommand(id, newId, options),
  );

command(standard, "remove <id>", "remove a stored revision that no project binds")
  .option("--revision <rev>", "which one, if there are several")
  .action(async (id: string, options: unknown) => (await import("./standard-manage")).removeCommand(id, options));

command(standard, "save-corrections", "write the corrections to the bound standards beside onus.json")
  .option("--project <dir>", "the project's git repository", ".")
  .action(async (options: unknown) => (await import("./standard-diff")).saveCorrectionsCommand(options));

command(standard, "licence <id> <kind>", "mark a standard public or licensed")
  .requiredOption("--revision <rev>", "its revision")
  .action(async (id: string, kind: string, options: unknown) =>
    (await import("./consent")).licenceCommand(id, kind, options),
  );

command(standard, "consent <id>", "allow a licensed standard's text to be sent to the configured model")
  .requiredOption("--revision <rev>", "its revision")
  .option("--withdraw", "withdraw every consent that it has")
  .action(async (id: string, options: unknown) => (await import("./consent")).consentCommand(id, options));

projectCommand("init", "write an onus.json for a project that has none, or a CI job")
  .addOption(new Option("--ci <service>", "write the gate's job for this service").choices(["github", "gitlab"]))
  .option("--standard <paths...>", "store the standard in this file, these files or this folder, and bind it")
  .option("--id <id>", "the standard's name")
  .option("--revision <rev>", "its revision")
  .action(async (options: unknown) => (await import("./init")).initCommand(options));

command(program, "schema", "print the JSON Schema of onus.json").action(async () =>
  (await import("./schema")).schemaCommand(),
);

projectCommand("classify <request>", "say what kind of request this is, and why").action(
  async (request: string, options: unknown) => (await import("./classify")).classifyCommand(request, options),
);

projectCommand("run <request>", "make a change on a private copy of the project, and judge it")
  .option("--patch <file>", "take the change from a patch")
  .option("--ref <ref>", "take what a branch or commit changes")
  .option("--agent <cmd>", "have an external agent make it: a command, or a name from config.json")
  .option("--no-model", "keep the configured model out of this run")
  .option("--no-change", "judge the tree as it stands")
  .option("--apply", "write the change to the checkout afterwards, whatever the verdict")
  .addOption(reportOption())
  .action(async (request: string, options: unknown) => (await import("./run")).runCommand(request, options));

projectCommand("verify", "judge the tree over every provision that the project declares or binds")
  .option("--section <s>", "judge every provision of this section instead")
  .option("--standard <id>", "only this one, where several are bound")
  .option("--base <ref>", "take onus.json, the standards and the checks from this branch or commit")
  .addOption(reportOption())
  .action(async (options: unknown) => (await import("./run")).verifyCommand(options));

projectCommand("gate", "say whether the tree makes anything worse than it is at a base commit")
  .requiredOption("--base <ref>", "the branch or commit that the change is to join")
  .option("--approved-by <name>", "who has approved this very tree; it lifts exit 3, and never exit 1")
  .addOption(reportOption())
  .action(async (options: unknown) => (await import("./gate")).gateCommand(options));

projectCommand("demonstrate", "have an agent propose tests, bindings and counterexamples for the open provisions")
  .option("--section <s>", "only those of this section")
  .option("--standard <id>", "which standard, where several are bound")
  .option("--agent <cmd>", "an external agent: a command, or a name from config.json (default: the built-in coder)")
  .option("--batch <n>", "provisions in one turn")
  .option("--minutes <n>", "start no turn after this long, and end the one under way")
  .option("--tokens <n>", "the most that the built-in coder may use")
  .option("--resume <run>", "go on from where this run stopped")
  .addOption(reportOption())
  .action(async (options: unknown) => (await import("./demonstrate")).demonstrateCommand(options));

projectCommand("matrix", "list every provision with its status, strength and citations")
  .option("--standard <id>", "only this one, where several are bound")
  .option("--subject <word>", "only the provisions about this subject, such as client or server")
  .action(async (options: unknown) => (await import("./matrix")).matrixCommand(options));

projectCommand("tests", "list the tests that can be bound")
  .option("--provision <label>", "put the likeliest for this provision first")
  .option("--standard <id>", "which standard, where several have that label")
  .option("--suite <name>", "only this suite")
  .option("--refresh", "run the suites again, even if the tests have not changed")
  .action(async (options: unknown) => (await import("./tests")).testsCommand(options));

projectCommand("bind <label>", "bind a test to a provision, in onus.json")
  .requiredOption("--test <name>", "the test's full name; may be repeated", repeated)
  .option("--standard <id>", "which standard, where several have that label")
  .option("--suite <name>", "which suite, where several have that test")
  .option("--decisive", "a failure of the test is a violation")
  .action(async (label: string, options: unknown) => (await import("./bind")).bindCommand(label, options));

command(program, "accept <run>", "accept a run's proposal, or part of it, and judge its change again")
  .option("--reason <text>", "why those edits are right")
  .option("--list", "show the proposal's items, and accept nothing")
  .option("--only <item>", "accept this provision or file, and reject the rest; may be repeated", repeated)
  .option("--reject <item>", "leave this provision or file out; may be repeated", repeated)
  .option("--apply", "write the change to the checkout afterwards, whatever the verdict")
  .addOption(reportOption())
  .action(async (run: string, options: unknown) => (await import("./accept")).acceptCommand(run, options));

projectCommand("report [run]", "write a report of a run, or of the project's matrix")
  .option("--matrix", "report on a whole standard")
  .option("--standard <id>", "which standard, where several are bound")
  .option("--format <f>", "html, markdown, csv, xlsx, reqif, junit or sarif (default: by the file's extension)")
  .requiredOption("--out <file>", "where to write it")
  .action(async (run: string | undefined, options: unknown) => (await import("./report")).reportCommand(run, options));

projectCommand("statement", "write the project's conformance statement for an auditor, with its signed trails")
  .option("--standard <id>", "only this one, where several are bound")
  .requiredOption("--out <file>", "the zip to write")
  .action(async (options: unknown) => (await import("./statement")).statementCommand(options));

function repoCommand(parent: Command, usage: string, description: string): Command {
  return command(parent, usage, description).option("--repo <dir>", "the repository that holds kitty-specs/", ".");
}

repoCommand(program, "next", "say which step and work package a mission needs next")
  .requiredOption("--mission <slug>", "its folder in kitty-specs/")
  .option("--agent <name>", "who is asking")
  .addOption(new Option("--result <result>", "advance, by reporting the issued step's result").choices(RESULTS))
  .option("--dry-run", "answer as an advance would, and write nothing")
  .action(async (options: unknown) => (await import("./next")).nextCommand(options));

const board = program.command("board").description("read and move a mission's work packages");

repoCommand(board, "status", "show the lanes and the next step of each mission")
  .option("--mission <slug>", "only this one, with its packages")
  .action(async (options: unknown) => (await import("./board")).statusCommand(options));

repoCommand(board, "move <wp> <lane>", "move a work package to another lane")
  .requiredOption("--mission <slug>", "its folder in kitty-specs/")
  .option("--agent <name>", "who moves it (default: your user name)")
  .option("--reason <text>", "why")
  .option("--review-ref <ref>", "where the review can be read")
  .option("--force", "allow any move, given a reason")
  .action(async (wp: string, lane: string, options: unknown) =>
    (await import("./board")).moveCommand(wp, lane, options),
  );

repoCommand(board, "review [wp]", "judge a package, and approve or return it; with none, judge the merged lanes")
  .requiredOption("--mission <slug>", "its folder in kitty-specs/")
  .action(async (wp: string | undefined, options: unknown) => (await import("./review")).reviewCommand(wp, options));

repoCommand(board, "repair", "restore the worktree or log that holds a mission's status")
  .option("--mission <slug>", "only this one")
  .option("--from-primary", "where git has lost the log, start again from the primary checkout's stale copy")
  .action(async (options: unknown) => (await import("./board")).repairCommand(options));

const audit = program.command("audit").description("export, verify and import a run's trail");

command(audit, "export <run>", "write a run's trail to one self-contained file")
  .requiredOption("--out <file>", "where to write it")
  .action(async (run: string, options: unknown) => (await import("./audit")).exportCommand(run, options));

command(audit, "verify <file>", "check an export or a conformance statement, and recompute its verdicts")
  .option("--key <file>", "the public key to trust")
  .action(async (file: string, options: unknown) => (await import("./audit-verify")).auditVerifyCommand(file, options));

command(audit, "import <file>", "verify an export, and add its run to a project's history")
  .option("--project <dir>", "the project's folder", ".")
  .option("--key <file>", "the public key to trust")
  .action(async (file: string, options: unknown) => (await import("./audit-import")).auditImportCommand(file, options));

command(audit, "attest <run>", "write a signed in-toto statement that ties the verdict to the git tree")
  .requiredOption("--out <file>", "where to write it")
  .action(async (run: string, options: unknown) => (await import("./audit")).attestCommand(run, options));

command(audit, "key", "print this installation's public key").action(async (options: unknown) =>
  (await import("./audit")).keyCommand(options),
);

const user = program.command("user").description("manage the accounts of a shared server");

command(user, "add <email>", "add an account; the password comes from a prompt or standard input")
  .addOption(new Option("--role <role>", "what it may do").choices(ROLES).default("viewer"))
  .action(async (email: string, options: unknown) => (await import("./accounts")).addUserCommand(email, options));

command(user, "list", "list the accounts").action(async (options: unknown) =>
  (await import("./accounts")).listUsersCommand(options),
);

command(user, "role <email>", "give an account another role")
  .addArgument(new Argument("<role>").choices(ROLES))
  .action(async (email: string, role: string, options: unknown) =>
    (await import("./accounts")).roleCommand(email, role, options),
  );

command(user, "password <email>", "set a new password, from a prompt or standard input").action(
  async (email: string, options: unknown) => (await import("./accounts")).passwordCommand(email, options),
);

command(user, "remove <email>", "remove an account, with its sessions and tokens").action(
  async (email: string, options: unknown) => (await import("./accounts")).removeUserCommand(email, options),
);

const token = program.command("token").description("manage API tokens");

command(token, "create <email>", "make a token that acts for an account, and print it once")
  .requiredOption("--name <name>", "what it is for")
  .addOption(new Option("--role <role>", "the most that it may do (default: the account's role)").choices(ROLES))
  .option("--days <n>", "let it expire after this many days")
  .action(async (email: string, options: unknown) => (await import("./accounts")).createTokenCommand(email, options));

command(token, "list [email]", "list the tokens of one account, or of all").action(
  async (email: string | undefined, options: unknown) => (await import("./accounts")).listTokensCommand(email, options),
);

command(token, "revoke <id>", "revoke a token").action(async (id: string, options: unknown) =>
  (await import("./accounts")).revokeTokenCommand(id, options),
);

command(program, "backup <file>", "write the database, the signing key and the stored files to one file").action(
  async (file: string, options: unknown) => (await import("./backup")).backupCommand(file, options),
);

command(program, "restore <file>", "restore a backup into an empty database, and check its trails").action(
  async (file: string, options: unknown) => (await import("./backup")).restoreCommand(file, options),
);

command(program, "archive", "move old runs out of the database, into exports that can be verified")
  .requiredOption("--older-than <days>", "only runs that ended more than this many days ago")
  .requiredOption("--to <folder>", "where to write them")
  .option("--dry-run", "say what would go and what would stay, and move nothing")
  .action(async (options: unknown) => (await import("./archive")).archiveCommand(options));

const database = program.command("database").description("change the database that Onus uses");

command(database, "move", "copy the embedded database to PostgreSQL at DATABASE_URL, and check its trails").action(
  async (options: unknown) => (await import("./backup")).moveDatabaseCommand(options),
);

command(program, "doctor", "check that this machine has what Onus needs").action(async (options: unknown) =>
  (await import("./doctor")).doctorCommand(options),
);

program
  .command("mcp")
  .description("serve one project to a coding agent, over the Model Context Protocol on stdio")
  .option("--project <dir>", "the project's git repository", ".")
  .action(async (options: unknown) => (await import("./mcp/serve")).mcpCommand(options));

function fail(message: string, exitCode: number): void {
  inform(`onus: ${message}`);
  if (process.argv.includes("--json")) console.log(JSON.stringify({ error: message }));
  process.exitCode = exitCode;
}

// `onus standard provisions … | head` closes the pipe early.
process.stdout.on("error", () => process.exit());

try {
  await program.parseAsync();
} catch (thrown) {
  const error = withFullDiskExplained(thrown);
  if (error instanceof InputError) fail(error.message, BAD_INPUT);
  else if (!(error instanceof CommanderError)) fail(`internal error: ${messageOf(error)}`, INTERNAL_ERROR);
  else if (error.code === "commander.help" && error.exitCode !== 0) process.exitCode = BAD_INPUT;
  else if (error.exitCode !== 0) fail(error.message.replace(/^error: /, ""), BAD_INPUT);
}
