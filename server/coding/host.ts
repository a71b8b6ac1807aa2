import { lstatSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { orElse } from "@/server/platform/errors";
import { Refusal } from "@/server/platform/model/tool";
import { exists, isInside } from "@/server/platform/paths";
import { MEGABYTE } from "@/server/platform/read-file";
import type { PrivateCopy } from "@/server/workspace/private-copy";
import { whyGenerated } from "./generated";

const MAX_FILE_BYTES = 8 * MEGABYTE;

export interface HostOptions {
  copy: PrivateCopy;
  /** Commands may show the copy under the project's own path. */
  projectRoot: string;
  /** Project-relative files and folders that hold a standard. The coder gets the packet in their place. */
  standardFiles: readonly string[];
}

/** A path that the host has authorised. `path` is relative to the copy. */
export interface Place {
  path: string;
  absolute: string;
}

/** Where a path really leads, even if its last parts do not exist yet. Throws for a link that leads nowhere. */
function followLinks(path: string): string {
  return exists(path) ? realpathSync.native(path) : join(followLinks(dirname(path)), basename(path));
}

/** Stands between the coding core's file tools and the disk. */
export class Host {
  readonly copy: PrivateCopy;
  readonly standardFiles: string[];

  constructor(private readonly options: HostOptions) {
    this.copy = options.copy;
    const { root } = this.copy;
    this.standardFiles = options.standardFiles.flatMap((path) =>
      orElse(() => [path, relative(root, followLinks(resolve(root, path)))], [path]),
    );
  }

  /** With `itself`, a link is meant and not its target. */
  locate(given: string, { itself = false }: { itself?: boolean } = {}): Place {
    const { root } = this.copy;
    const { projectRoot } = this.options;
    const shownByCommands = isAbsolute(given) && !isInside(root, given) && isInside(projectRoot, given);
    const named = resolve(root, shownByCommands ? relative(projectRoot, given) : given);
    const outside = new Refusal(`${given} is not inside the project. Use a path relative to its root.`);
    if (given.includes("\0") || !isInside(root, named)) throw outside;
    const follow = (): string => (itself ? join(followLinks(dirname(named)), basename(named)) : followLinks(named));
    const absolute = orElse(follow, null);
    if (absolute === null || !isInside(root, absolute)) throw outside;
    const path = relative(root, absolute) || ".";
    if (/(^|\/)\.git(\/|$)/i.test(path)) throw new Refusal(`${given} belongs to git, and is not source.`);
    if (this.standardFiles.some((each) => path === each || path.startsWith(`${each}/`)))
      throw new Refusal(`${given} is the standard itself. Work from the constraints that you were given.`);
    return { path, absolute };
  }

  async read({ path, absolute }: Place): Promise<Buffer> {
    if (!exists(absolute)) throw new Refusal(`${path} does not exist. Find the file with search_files.`);
    const facts = statSync(absolute);
    if (!facts.isFile()) throw new Refusal(`${path} is not a file. List a folder with search_files.`);
    if (facts.size > MAX_FILE_BYTES) throw new Refusal(`${path} is over ${MAX_FILE_BYTES / MEGABYTE} MB.`);
    return readFile(absolute);
  }

  /** Authorises a write, and gives the file's content if it has any. */
  async locateForWriting(given: string, how?: { itself: boolean }): Promise<Place & { content: Buffer | null }> {
    const place = this.locate(given, how);
    const present = exists(place.absolute) && !lstatSync(place.absolute).isSymbolicLink();
    const content = present ? await this.read(place) : null;
    const generated = await whyGenerated(this.copy.store, this.copy.subfolder.inRepository(place.path), content);
    if (generated) throw new Refusal(`${place.path} is generated (${generated}). Change what it is made from.`);
    return { ...place, content };
  }
}
