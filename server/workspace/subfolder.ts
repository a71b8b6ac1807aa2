import { posix } from "node:path";

/** Where a project lies in its repository. Git's paths start at the repository, and those of `onus.json` at the project. */
export class Subfolder {
  /** `path` is empty for a project at the root. */
  constructor(readonly path: string = "") {}

  static of({ repository, folder }: { repository: string; folder: string }): Subfolder {
    return new Subfolder(posix.relative(repository, folder));
  }

  holds(inRepository: string): boolean {
    return this.path === "" || inRepository.startsWith(`${this.path}/`);
  }

  /** Starts with `../` for what lies outside. */
  inProject(inRepository: string): string {
    return this.path === "" ? inRepository : posix.relative(`/${this.path}`, `/${inRepository}`);
  }

  inRepository(inProject: string): string {
    return this.path === "" ? inProject : posix.join(this.path, inProject);
  }

  /** Those that lie in the project, by their paths there. */
  own<T extends { path: string }>(files: readonly T[]): T[] {
    return files.filter(({ path }) => this.holds(path)).map((file) => ({ ...file, path: this.inProject(file.path) }));
  }
}
