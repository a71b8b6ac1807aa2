import { execa } from "execa";
import { connection, transact } from "./db/client";
import { freeBytes, withFullDiskExplained } from "./disk-full";
import { messageOf } from "./errors";
import { homeFolder } from "./folders";
import { modelSettings } from "./model/settings";
import { MEGABYTE } from "./read-file";
import { NETWORK_REMEDY, withNetwork } from "./sandbox/network";
import { sandboxState } from "./sandbox/state";
import { plural } from "./words";

export interface Diagnosis {
  name: string;
  /** FAULT: no run can work. WARNING: some can. */
  state: "OK" | "WARNING" | "FAULT";
  detail: string;
  remedy: string | null;
}
type Finding = Omit<Diagnosis, "name">;

/** The first with `git init --object-format`. */
const OLDEST_GIT = "2.29";
const OLDEST_BASH = "3.2";
const ENOUGH_ROOM = 500 * MEGABYTE;

const MEND_EMBEDDED =
  'Set ONUS_HOME to a folder that you can write to. If the database is damaged, move the folder aside and run "onus restore FILE".';
const MEND_POSTGRES =
  "Start PostgreSQL, and set DATABASE_URL to postgresql://USER:PASSWORD@HOST:PORT/DATABASE. " +
  'The database must exist, and USER must be able to write to it: "createdb --owner USER DATABASE".';

const ok = (detail: string, remedy: string | null = null): Finding => ({ state: "OK", detail, remedy });
const warning = (detail: string, remedy: string): Finding => ({ state: "WARNING", detail, remedy });

async function versionOf(program: string): Promise<string | undefined> {
  const { failed, stdout } = await execa(program, ["--version"], { reject: false });
  return failed ? undefined : /\d+(\.\d+)+/.exec(stdout)?.[0];
}

async function examineProgram(program: string, oldest: string): Promise<Finding> {
  const version = await versionOf(program);
  const remedy = `Install ${program} ${oldest} or later, and put it on the PATH.`;
  if (!version) return { state: "FAULT", detail: `${program} does not run`, remedy };
  const tooOld = version.localeCompare(oldest, "en", { numeric: true }) < 0;
  if (tooOld) return { state: "FAULT", detail: `version ${version} is too old`, remedy };
  return ok(`version ${version}`);
}

async function examineSandbox(): Promise<Finding> {
  const state = await sandboxState();
  switch (state.kind) {
    case "OFF":
      return warning("turned off, so commands run with your own rights", "Unset ONUS_SANDBOX.");
    case "MISSING":
      return warning(
        `${state.reason}, so commands run with your own rights and the built-in coder is refused`,
        `${state.remedy} To go without a sandbox, set ONUS_SANDBOX=off.`,
      );
    case "ON": {
      const name = `bubblewrap ${await versionOf("bwrap")}`;
      const fault = await withNetwork(() => Promise.resolve(null)).catch(messageOf);
      // Few projects ask for a network, so its absence is no warning.
      if (!fault) return ok(`${name}, with a network for projects that ask`);
      return ok(`${name}, with no network for projects that ask (${fault})`, NETWORK_REMEDY);
    }
  }
}

async function examineDatabase(): Promise<Finding> {
  try {
    const { client, name } = await connection();
    const runs = await client.run.count();
    // A write that changes nothing, since a database that can only be read opens like any other.
    await transact((transaction) => transaction.run.deleteMany({ where: { id: "" } }));
    return ok(`${name}, with ${plural(runs, "run")}`);
  } catch (error) {
    const detail = messageOf(withFullDiskExplained(error)).trim().split("\n").at(-1) ?? "";
    return { state: "FAULT", detail, remedy: process.env.DATABASE_URL?.trim() ? MEND_POSTGRES : MEND_EMBEDDED };
  }
}

async function examineDisk(): Promise<Finding> {
  const remedy = "Free some space, or set ONUS_HOME to a folder with more. Each run makes a copy of its project there.";
  try {
    const free = await freeBytes(homeFolder());
    const detail = `${Math.floor(free / MEGABYTE).toLocaleString("en")} MB free in ${homeFolder()}`;
    if (free >= ENOUGH_ROOM) return ok(detail);
    return { state: free < MEGABYTE ? "FAULT" : "WARNING", detail, remedy };
  } catch (error) {
    return { state: "FAULT", detail: messageOf(error), remedy };
  }
}

async function examineModel(): Promise<Finding> {
  const remedy = "Check ONUS_MODEL, ONUS_MODEL_URL, ONUS_MODEL_PROVIDER and ONUS_MODEL_KEY, and that the server runs.";
  try {
    const settings = modelSettings();
    if (!settings) return ok("none is configured, so nothing leaves the machine");
    const { testConnection } = await import("./model/test-connection");
    const connection = await testConnection(settings);
    if (!connection.reached) return warning(connection.reason, remedy);
    const detail = `${settings.identity.name} at ${settings.identity.endpoint} answers`;
    if (connection.keepsCalling) return ok(`${detail}, and calls tools, two turns in a row`);
    if (connection.callsTools) {
      return warning(
        `${detail} and calls tools, but did not make the second call that it was asked to`,
        "Use a model that goes on after a tool's result. The pre-pass and the built-in coder take many turns.",
      );
    }
    return warning(
      `${detail}, but did not call the tool that it was asked to`,
      "Use a model that calls tools. llama.cpp needs --jinja, and vLLM --enable-auto-tool-choice.",
    );
  } catch (error) {
    return warning(messageOf(error), remedy);
  }
}

/** Tries each thing that runs depend on. */
export function diagnose(): Promise<Diagnosis[]> {
  const findings = {
    git: examineProgram("git", OLDEST_GIT),
    bash: examineProgram("bash", OLDEST_BASH),
    sandbox: examineSandbox(),
    database: examineDatabase(),
    disk: examineDisk(),
    model: examineModel(),
  };
  return Promise.all(Object.entries(findings).map(async ([name, finding]) => ({ name, ...(await finding) })));
}
