import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { digestOf } from "@/server/platform/digest";
import { homePath } from "@/server/platform/folders";
import { counterexampleResultSchema } from "./results";

/** Raise it when a change to the trials could make a failure of the past one no longer. */
const EDITION = 1;
const KEPT_MS = 30 * 24 * 3600 * 1000;

const failureSchema = counterexampleResultSchema.pick({ ending: true, caughtBy: true, message: true });
export type KnownFailure = z.infer<typeof failureSchema>;

async function read(file: string): Promise<[string, KnownFailure][]> {
  try {
    return Object.entries(z.record(z.string(), failureSchema).parse(JSON.parse(await readFile(file, "utf8"))));
  } catch {
    return [];
  }
}

/**
 * The failures that checks have been seen to have, under one set of circumstances. Only failures are kept: whoever
 * mends a check that survived, perhaps outside the project, must see it tried again.
 */
export class KnownFailures {
  private readonly learnt = new Map<string, KnownFailure>();

  private constructor(
    private readonly file: string,
    private readonly known: ReadonlyMap<string, KnownFailure>,
  ) {}

  static async under(circumstances: object): Promise<KnownFailures> {
    const file = homePath("trials", `${digestOf([EDITION, circumstances])}.json`);
    return new KnownFailures(file, new Map(await read(file)));
  }

  get(subject: object): KnownFailure | undefined {
    return this.known.get(digestOf(subject));
  }

  learn(subject: object, failure: KnownFailure): void {
    this.learnt.set(digestOf(subject), failureSchema.parse(failure));
  }

  /** A run loses only time if this fails. */
  async save(): Promise<void> {
    if (this.learnt.size === 0) return;
    const folder = homePath("trials");
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const all = Object.fromEntries([...(await read(this.file)), ...this.learnt]);
      await writeFileAtomic(this.file, JSON.stringify(all), { fsync: false });
      for (const name of await readdir(folder))
        if ((await stat(join(folder, name))).mtimeMs < Date.now() - KEPT_MS) await rm(join(folder, name));
    } catch {
      // The disk is full, or another run is tidying up too.
    }
  }
}
