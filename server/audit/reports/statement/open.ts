import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import { glob } from "tinyglobby";
import yauzl from "yauzl";
import { MANIFEST_FILE } from "./statement";

export interface StatementFile {
  name: string;
  read: () => Promise<AsyncIterable<Uint8Array>>;
}

const MOST_FILES = 100_000;
/** What a desktop adds to a folder. */
const LITTER = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$|desktop\.ini$)|\/$/;

/** Whether a path is a zip or a folder, where an export is neither. */
export async function isStatement(path: string): Promise<boolean> {
  const facts = await stat(path).catch(() => null);
  if (!facts?.isFile()) return facts?.isDirectory() ?? false;
  const handle = await open(path).catch(() => null);
  const start = await handle?.read(Buffer.alloc(2), 0, 2, 0).finally(() => handle.close());
  return start?.buffer.toString("latin1") === "PK";
}

/** A statement that was unpacked and zipped again lies in a folder of its own. */
function fromManifest(all: readonly StatementFile[]): StatementFile[] {
  const files = all.filter(({ name }) => !LITTER.test(name));
  const [first] = files.map(({ name }) => name).filter((name) => posix.basename(name) === MANIFEST_FILE);
  const top = first?.slice(0, -MANIFEST_FILE.length) ?? "";
  if (!files.every(({ name }) => name.startsWith(top))) return files;
  return files.map(({ name, read }) => ({ name: name.slice(top.length), read }));
}

/** The files of a zip, or of the folder that it was unpacked into. Nothing is extracted. */
export async function withStatementFiles<T>(path: string, work: (files: StatementFile[]) => Promise<T>): Promise<T> {
  if ((await stat(path)).isDirectory()) {
    const names = await glob("**", { cwd: path, dot: true, deep: 2, followSymbolicLinks: false });
    return work(fromManifest(names.map((name) => ({ name, read: async () => createReadStream(join(path, name)) }))));
  }
  const zip = await yauzl.openPromise(path, { autoClose: false });
  try {
    if (zip.entryCount > MOST_FILES) throw new Error(`it holds more than ${MOST_FILES} files`);
    const files: StatementFile[] = [];
    for await (const entry of zip.eachEntry())
      files.push({ name: entry.fileName, read: () => zip.openReadStreamPromise(entry) });
    return await work(fromManifest(files));
  } finally {
    zip.close();
  }
}
