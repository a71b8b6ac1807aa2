import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { execa, execaSync } from "execa";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { removeFolder } from "@/server/platform/remove-folder";
import type { SandboxRequest } from "@/server/platform/sandbox/grants";
import { lacks } from "../support/machine";
import { CHECKSUM_REQUEST, frameProject, run, sumCheck } from "../support/project";
import { newFolder, read, repository, write, type Files } from "../support/repository";

const noSandbox = lacks("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true");
const noNetwork = noSandbox || lacks("slirp4netns") || lacks("test", "-w", "/dev/net/tun");
const SECONDS = 100;
const SECRET = "a-made-up-secret";
const PATIENTLY = { timeout: 60_000 };

afterEach(() => vi.unstubAllEnvs());

/** Onus reads its environment as it loads, so the modules are loaded afresh. */
function setEnvironment(env: Record<string, string>) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  vi.resetModules();
}

async function open(root = project(), env: Record<string, string> = {}, request: Partial<SandboxRequest> = {}) {
  setEnvironment(env);
  const { SourceSnapshot } = await import("@/server/workspace/source-snapshot");
  const folder = join(process.env.ONUS_HOME!, "work", randomUUID());
  onTestFinished(() => removeFolder(folder));
  const snapshot = await SourceSnapshot.take({
    projectRoot: root,
    folder,
    ignoredDependencies: [],
    sandbox: { network: false, readable: [], env: [], ...request },
    signal: new AbortController().signal,
  });
  const copy = await snapshot.openCopy();
  return { copy, folder, sh: (command: string) => copy.run(command, SECONDS) };
}

const project = (files: Files = {}) =>
  write(repository({ ".gitignore": "node_modules/\n.venv/\n.env\n", "a.txt": "source\n", ...files }), {
    "node_modules/dep/index.js": "installed\n",
    ".env": SECRET,
  });

function programs(scripts: Record<string, string>, folder = newFolder()) {
  for (const [name, script] of Object.entries(scripts)) {
    chmodSync(join(write(folder, { [name]: `#!/bin/sh\n${script}\n` }), name), 0o755);
  }
  return { PATH: `${folder}:${process.env.PATH}` };
}

/** A command that starts a daemon in a session of its own, and waits until it is up. */
function daemon() {
  const name = `daemon-${randomUUID()}`;
  return {
    start: `setsid bash -c 'touch up; exec -a ${name} sleep 200' >/dev/null 2>&1 & until [ -e up ]; do sleep 0.01; done`,
    isAlive: () => execaSync("ps", ["-eo", "args"]).stdout.includes(name),
    isUp: () => new RegExp(`^${name} 200`, "m").test(execaSync("ps", ["-eo", "args"]).stdout),
  };
}

async function loopbackServer() {
  const server = createServer((socket) => socket.on("error", () => undefined).end()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return (server.address() as AddressInfo).port;
}
const connect = (host: string, port: number) => `timeout 5 bash -c 'exec 3<>/dev/tcp/${host}/${port}'`;

describe.skipIf(noSandbox)("a sandboxed command", () => {
  it("writes to the copy, and to nothing else that lasts", async () => {
    const [root, elsewhere, home] = [project(), newFolder(), newFolder()];
    const { copy, sh } = await open(root, { HOME: home });
    expect(await sh(`echo new > ${root}/a.txt && touch ~/mark /tmp/mark && git log -1 && pwd`)).toMatchObject({
      outcome: "PASSED",
      sandboxed: true,
      output: expect.stringContaining(root),
    });
    expect((await sh("echo spoiled > node_modules/dep/index.js")).output).toContain("Read-only");
    expect((await sh('touch "$(cat .git/objects/info/alternates)/mark"')).output).toContain("Read-only");
    expect((await sh(`touch ${elsewhere}/mark || test -e ~/mark || test -e /tmp/mark`)).outcome).toBe("FAILED");
    expect([read(copy.root, "a.txt"), read(root, "a.txt")]).toEqual(["new\n", "source\n"]);
    expect([...readdirSync(elsewhere), ...readdirSync(home)]).toEqual([]);
  });

  it("sees the toolchains and caches in the home folder, and neither credentials nor Onus's data", async () => {
    const home = write(newFolder(), {
      ".ssh/id": SECRET,
      ".npmrc": SECRET,
      "notes.txt": SECRET,
      ".local/share/app/login": SECRET,
      ".cargo/credentials.toml": SECRET,
      ".cargo/config.toml": `[registry]\ntoken = "${SECRET}"\nindex = "https://me:${SECRET}@mirror.example"\n`,
      ".cargo/registry/crate": "crate\n",
      ".m2/settings.xml": `<settings><servers><server><password>${SECRET}</password></server></servers></settings>`,
      "kit/lib/data": "kit\n",
      "kit/.env": SECRET,
      "kit/share/onus/onus.db": SECRET,
    });
    programs({ "kit/bin/kit": "cat ~/kit/lib/data", ".local/bin/own": "echo own" }, home);
    const PATH = [`${home}/kit/bin`, `${home}/.local/bin`, `${home}/.cargo`, home, process.env.PATH].join(":");
    const { sh, folder } = await open(project(), { HOME: home, PATH, ONUS_HOME: `${home}/kit/share/onus` });
    expect((await sh("kit; own; cat ~/.cargo/registry/crate ~/.cargo/config.toml")).output).toMatch(
      /^kit\nown\ncrate\n[^]*https:\/\/mirror.example/,
    );
    expect((await sh(`grep -rls ${SECRET} ~ /tmp . ${folder}; ls -d /run ${folder}/store 2>/dev/null`)).output).toBe(
      "",
    );
  });

  it("leaves nothing in a cache for the user, or for the next epoch", async () => {
    const home = write(newFolder(), { ".m2/repository/jar": "jar\n" });
    const { copy, sh } = await open(project(), { HOME: home });
    await sh("echo spoiled > ~/.m2/repository/jar; echo fetched > ~/.npm/package");
    expect((await sh("cat ~/.npm/package")).output).toBe("fetched\n");
    await copy.resetTo(copy.original);
    expect((await sh("cat ~/.m2/repository/jar; ls ~/.npm")).output).toBe("jar\n");
    expect(read(home, ".m2/repository/jar")).toBe("jar\n");
  });

  it("has no capabilities, and no variable that holds a credential", async () => {
    const key = "the-made-up-model-key";
    const env = {
      ONUS_MODEL_KEY: key,
      ALIAS: `Bearer ${key}`,
      MY_TOKEN: SECRET,
      STORE: `pg://me:${SECRET}@db`,
      PLAIN: "kept",
    };
    const { sh } = await open(project(), env, { env: ["ALIAS"] });
    const { output } = await sh("cat /proc/[0-9]*/environ | tr '\\0' '\\n' | grep -E 'made-up|^PLAIN=' | sort -u");
    expect(output).toBe("PLAIN=kept\n");
    expect((await sh("grep -E '^Cap(Eff|Prm)' /proc/self/status")).output).toMatch(/^(\w+:\t0+\n){2}$/);
  });

  it("has a loopback of its own, and not the host's", async () => {
    const port = await loopbackServer();
    const { sh } = await open();
    await execa("bash", ["-c", connect("127.0.0.1", port)]);
    expect((await sh(connect("127.0.0.1", port))).output).toContain("refused");
    const own = `http.createServer((_, r) => r.end("own")).listen(${port}, async () => {
      console.log(await (await fetch("http://127.0.0.1:${port}")).text()); process.exit(); })`;
    expect((await sh(`node -e '${own}'`)).output).toBe("own\n");
    expect((await sh("tail -n +2 /proc/net/route")).output).toBe("");
  });

  it.skipIf(noNetwork)("gets a route out if the project asks, but none to the host's loopback", async () => {
    const port = await loopbackServer();
    const { sh } = await open(project(), {}, { network: true });
    expect((await sh("cat /proc/net/route")).output).toMatch(/^tap0\t00000000/m);
    // The second is slirp4netns's name for the host's loopback, where the test's server listens.
    for (const host of ["127.0.0.1", "10.0.2.2"]) expect((await sh(connect(host, port))).outcome).toBe("FAILED");
  });

  it("is not run when the network that it needs cannot be made", async () => {
    const { copy, sh } = await open(project(), programs({ slirp4netns: "echo no tun >&2; exit 1" }), {
      network: true,
    });
    expect(await sh("touch ran")).toMatchObject({ outcome: "ERROR", ending: expect.stringContaining("no tun") });
    expect(existsSync(join(copy.root, "ran"))).toBe(false);
  });

  it("is bounded in time and output, and leaves no daemon", async () => {
    const { copy, sh } = await open();
    const { start, isAlive } = daemon();
    expect([(await sh(start)).outcome, isAlive()]).toEqual(["PASSED", false]);
    const slow = await copy.run(`${start}; sleep 200`, 0.5);
    expect([slow.outcome, slow.ending, isAlive()]).toEqual(["ERROR", "timed out after 0.5 s", false]);
    expect((await sh("seq 200000")).output).toMatch(/^1\n[^]{24998}\n\[\d+ characters left out\]\n[^]{25000}$/);
  });

  it("ends in ERROR when bubblewrap fails, and in FAILED when the command does", async () => {
    const root = project();
    const { sh } = await open(root);
    expect(await sh("echo 'bwrap: no' >&2; exit 1")).toMatchObject({ outcome: "FAILED", exitCode: 1 });
    rmSync(join(root, "node_modules"), { recursive: true });
    expect(await sh("true")).toMatchObject({
      outcome: "ERROR",
      ending: expect.stringContaining("in the sandbox (bwrap:"),
    });
  });

  it("works with the data folder inside the project", async () => {
    const root = project({ ".gitignore": "node_modules/\n.env\n.onus/\n" });
    const { sh } = await open(write(root, { ".onus/onus.db": SECRET }), { ONUS_HOME: join(root, ".onus") });
    expect((await sh(`cat node_modules/dep/index.js; grep -rls ${SECRET} ${root}`)).output).toBe("installed\n");
  });

  it.skipIf(lacks("gcc") || lacks("make"))("builds and runs C", async () => {
    const { sh } = await open(project({ "hello.c": '#include <stdio.h>\nint main(void) { puts("hello"); }\n' }));
    expect((await sh("make -s hello && ./hello")).output).toBe("hello\n");
  });

  it("reads more only where the project asks and the operator allows", async () => {
    const vectors = write(newFolder(), { one: "vector\n" });
    const request = { readable: [vectors], env: ["MY_TOKEN"] };
    const attempt = async (allowed: string) =>
      (await open(project(), { MY_TOKEN: SECRET, ONUS_SANDBOX_ALLOW: allowed }, request)).sh(
        `cat ${vectors}/one; echo $MY_TOKEN`,
      );
    await expect(attempt("MY_TOKEN")).rejects.toThrow(`add ${vectors} to ONUS_SANDBOX_ALLOW`);
    await expect(attempt(vectors)).rejects.toThrow("add MY_TOKEN to ONUS_SANDBOX_ALLOW");
    expect((await attempt(`${vectors}, MY_TOKEN`)).output).toBe(`vector\n${SECRET}\n`);
  });

  it.each(["~", "~/.ssh", "~/link", "~/data"])("may never read %s", async (path) => {
    const home = write(newFolder(), { ".ssh/id": SECRET, link: { link: ".ssh" } });
    const env = { HOME: home, ONUS_HOME: join(home, "data"), ONUS_SANDBOX_ALLOW: home };
    await expect((await open(project(), env, { readable: [path] })).sh("true")).rejects.toThrow("Name a narrower path");
  });

  it("takes its request from onus.json", async () => {
    const vectors = write(newFolder(), { one: "" });
    vi.stubEnv("ONUS_SANDBOX_ALLOW", vectors);
    const checks = { normative_checks: [sumCheck({ command: `test -e ${vectors}/one`, control: false })] };
    expect((await run(frameProject(checks), CHECKSUM_REQUEST)).verdict).toBe("NOT COMPLIANT");
    const asking = frameProject({ ...checks, sandbox: { readable: vectors } });
    expect((await run(asking, CHECKSUM_REQUEST)).verdict).toBe("COMPLIANT, NO CHANGE MADE");
  });
});

describe.skipIf(noSandbox).each(["run(command, 200)", 'runAgent(command, "", 200)'])("%s", (call) => {
  it("leaves no daemon when Onus is killed", async () => {
    const { start, isUp } = daemon();
    const script = `import { openCopy } from ${JSON.stringify(resolve("tests/support/copy"))};
      const command = ${JSON.stringify(`${start}; sleep 200`)};
      await (await openCopy(${JSON.stringify(project())})).${call};`;
    const onus = execa(process.execPath, ["--import", "tsx", join(write(newFolder(), { "a.mts": script }), "a.mts")], {
      reject: false,
    });
    onTestFinished(() => void onus.kill("SIGKILL"));
    await expect.poll(isUp, PATIENTLY).toBe(true);
    onus.kill("SIGKILL");
    await expect.poll(isUp, PATIENTLY).toBe(false);
  });
});

describe("an external agent", () => {
  it("gets its input, the copy and the operator's environment, less the model key", async () => {
    const { copy } = await open(project(), { ONUS_MODEL_KEY: SECRET, ALIAS: SECRET, AGENT_TOKEN: "own" });
    const result = await copy.runAgent('cat; echo "$PWD $AGENT_TOKEN [$ALIAS$ONUS_MODEL_KEY]"', "objective\n", SECONDS);
    expect(result.stdout).toBe(`objective\n${copy.root} own []\n`);
  });

  it.skipIf(lacks("setsid"))("leaves no daemon", async () => {
    const { start, isAlive } = daemon();
    expect([(await (await open()).copy.runAgent(start, "", SECONDS)).outcome, isAlive()]).toEqual(["PASSED", false]);
  });

  it("changes dependencies for itself alone", async () => {
    const root = project();
    write(root, { "node_modules/alias": { link: join(root, "node_modules/dep") } });
    const { copy, sh } = await open(root);
    const spoil = "echo spoiled | tee node_modules/{dep,alias}/index.js node_modules/new.js";
    expect((await copy.runAgent(spoil, "", SECONDS)).outcome).toBe("PASSED");
    expect(await copy.fingerprint()).toBe(copy.original);
    await copy.resetTo(copy.original);
    expect((await sh("cat node_modules/dep/index.js; ls node_modules")).output).toBe("installed\nalias\ndep\n");
  });

  it.skipIf(lacks("python3"))("installs into its own virtual environment, even one that is activated", async () => {
    const root = project();
    execaSync("python3", ["-m", "venv", "--without-pip", ".venv"], { cwd: root });
    write(root, { ".venv/bin/install-it": `#!${root}/.venv/bin/python\nimport sys\nopen(sys.prefix + "/new", "w")\n` });
    chmodSync(join(root, ".venv/bin/install-it"), 0o755);
    const { copy } = await open(root, { PATH: `${root}/.venv/bin:${process.env.PATH}` });
    await copy.runAgent("install-it", "", SECONDS);
    expect([copy.root, root].map((each) => existsSync(join(each, ".venv/new")))).toEqual([true, false]);
  });
});

describe("the doctor", () => {
  const diagnose = async (env: Record<string, string>) => {
    setEnvironment(env);
    const diagnoses = await (await import("@/server/platform/doctor")).diagnose();
    return Object.fromEntries(diagnoses.map((each) => [each.name, each]));
  };

  it.skipIf(noSandbox)("finds a sound machine sound", async () => {
    const ok = { state: "OK" };
    expect(await diagnose({})).toMatchObject({ git: ok, bash: ok, sandbox: ok, database: ok });
  });

  it.skipIf(process.platform !== "linux")("says how to get what is missing", async () => {
    expect(await diagnose({ PATH: newFolder() })).toMatchObject({
      git: { state: "FAULT" },
      bash: { state: "FAULT" },
      sandbox: { state: "WARNING", remedy: expect.stringContaining("apt install bubblewrap") },
    });
  });

  it.each([
    ["turned off", () => ({ ONUS_SANDBOX: "off" })],
    ["bubblewrap", () => programs({ bwrap: "echo 'bwrap: No permissions' >&2; exit 1" })],
  ])("warns that commands run unsandboxed (%s)", async (cause, env) => {
    expect((await diagnose(env())).sandbox).toMatchObject({ state: "WARNING", detail: expect.stringContaining(cause) });
    expect(await (await open()).sh("true")).toMatchObject({ outcome: "PASSED", sandboxed: false });
  });
});

describe.skipIf(noSandbox)("the limits on a command", () => {
  it("stop one that holds too much memory, and not one that only reserves it", async () => {
    const { sh } = await open(project(), { ONUS_SANDBOX_MEMORY_MB: "200" });
    const holding = await sh(`node -e "const held = Buffer.alloc(400e6, 1); setTimeout(() => held, 60000)"`);
    expect([holding.outcome, holding.ending]).toEqual(["ERROR", expect.stringContaining("memory limit of 200 MB")]);
    expect((await sh(`node -e "const room = new ArrayBuffer(1e9); setTimeout(() => room, 400)"`)).outcome).toBe(
      "PASSED",
    );
  });

  it("stop one that starts too many processes, though their parents have gone", async () => {
    const { sh } = await open(project(), { ONUS_SANDBOX_PROCESSES: "20" });
    const many = await sh("for _ in {1..40}; do (sleep 60 &); done; sleep 60");
    expect([many.outcome, many.ending]).toEqual(["ERROR", expect.stringContaining("over 20 processes")]);
    expect((await sh("for _ in {1..40}; do sleep 0.01; done")).outcome).toBe("PASSED");
  });

  it("must be numbers", async () => {
    const { sh } = await open(project(), { ONUS_SANDBOX_MEMORY_MB: "2 GB" });
    await expect(sh("true")).rejects.toThrow("ONUS_SANDBOX_MEMORY_MB must be a whole number");
  });
});
