import { homedir } from "node:os";
import { execa } from "execa";
import { childEnvironment } from "../processes/environment";
import { runProcess, type ProcessOptions, type ProcessResult } from "../processes/run-process";
import { removeFolder } from "../remove-folder";
import { FirstProcess } from "./first-process";
import { assertVariablesGranted } from "./grants";
import { ResourceWatch } from "./limits";
import { makeStores, planView, type Layout, type View } from "./mounts";
import { NETWORK_REMEDY, NetworkError, withNetwork } from "./network";
import { ISOLATION, PROBE_TIMEOUT_MS } from "./state";
import { sandboxVariables } from "./variables";

/** Overlays need bubblewrap 0.11 and a file system that supports them, which only a trial can tell. */
async function bestView(layout: Layout): Promise<View> {
  const env = childEnvironment();
  const view = await planView(layout, env, true);
  if (!view.args.includes("--overlay")) return view;
  const options = { env, extendEnv: false, timeout: PROBE_TIMEOUT_MS, reject: false };
  const trial = await execa("bwrap", [...ISOLATION, ...view.args, "true"], options);
  return trial.failed ? planView(layout, env, false) : view;
}

/** Where the commands of one private copy run. */
export class Sandbox {
  /** Commands take turns, since two overlays cannot share the folder that they write to. */
  private turn: Promise<unknown> = Promise.resolve();
  private view: Promise<View> | null = null;
  private isUsed = false;
  private last: FirstProcess | null = null;

  constructor(private readonly layout: Layout) {}

  /** Discards what commands have written to the caches. */
  async reset(): Promise<void> {
    if (!this.isUsed) return;
    this.isUsed = false;
    const { stores } = await this.planned();
    await removeFolder(...stores);
    await makeStores(stores);
  }

  /** Where commands find the copy. */
  async root(): Promise<string> {
    return (await this.planned()).root;
  }

  /** Throws an `InputError` if the project asks for more than the operator allows. */
  run(options: ProcessOptions): Promise<ProcessResult> {
    const result = this.turn.then(() => this.runNow(options));
    this.turn = result.catch(() => undefined);
    return result;
  }

  private planned(): Promise<View> {
    return (this.view ??= bestView(this.layout));
  }

  private async runNow(options: ProcessOptions): Promise<ProcessResult> {
    const { request } = this.layout;
    assertVariablesGranted(request, options.env);
    const env = { ...sandboxVariables(options.env, request), HOME: homedir() };
    const args = [...(await this.planned()).args, "--json-status-fd", "3", "--", ...options.argv];
    // From the copy, a relative entry of the PATH could find a `bwrap` that the change wrote.
    const outside = { ...options, env, cwd: "/" };
    if (!request.network) return this.runBubblewrap({ ...outside, argv: ["bwrap", ...ISOLATION, ...args] });

    const asUser = ["--uid", String(process.getuid?.()), "--gid", String(process.getgid?.())];
    try {
      return await withNetwork((enter) =>
        this.runBubblewrap({ ...outside, argv: [...enter, "bwrap", ...ISOLATION, "--share-net", ...asUser, ...args] }),
      );
    } catch (error) {
      if (!(error instanceof NetworkError)) throw error;
      const ending = `could not be given a network that leaves out this machine's loopback (${error.message})`;
      return { outcome: "ERROR", ending, exitCode: null, output: NETWORK_REMEDY, stdout: "", durationMs: 0 };
    }
  }

  private async runBubblewrap(options: ProcessOptions): Promise<ProcessResult> {
    await this.last?.ended();
    this.isUsed = true;
    let status = "";
    const firstPid = (): string | undefined => /"child-pid": *(\d+)/.exec(status)?.[1];
    const watch = new ResourceWatch();
    const hooks = { onStatus: (text: string) => (status += text), overLimit: () => watch.overLimit(firstPid()) };
    const result = await runProcess({ ...options, ...hooks }).finally(async () => {
      watch.end();
      const pid = firstPid();
      this.last = pid ? new FirstProcess(pid) : null;
      await this.last?.alone();
    });
    // bubblewrap exits with 1 on a fault of its own, as a failing test does. It reports a code only for a command that ran.
    if (result.outcome === "ERROR" || status.includes('"exit-code"')) return result;
    const cause = result.output.trim().split("\n").at(-1);
    return { ...result, outcome: "ERROR", exitCode: null, ending: `could not be started in the sandbox (${cause})` };
  }
}
