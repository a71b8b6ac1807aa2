import { basename, dirname, join } from "node:path";
import { dump } from "js-yaml";
import type { PackageFile } from "./board";
import { namesIn } from "./files";
import type { Mission } from "./mission";
import { isSinceVersion4 } from "./settings";
import type { Addition } from "./store";
import type { Surface } from "./surface";

// A rejection's words, as Spec Kitty keeps them: `tasks/<the package's file name>/review-cycle-N.md`.

export interface Rejection {
  text: string;
  reviewer: string;
  at: string;
}

export interface Feedback {
  /** For the row's `review_ref`. */
  pointer: string;
  files: Addition[];
}

function nextCycle(root: string, folders: string[]): number {
  const names = folders.flatMap((folder) => namesIn(root, folder));
  return 1 + Math.max(0, ...names.map((name) => Number(/^review-cycle-(\d{1,9})\.md$/.exec(name)?.[1] ?? 0)));
}

/** Call it under the status lock, which keeps two rejections from taking one number. */
export function feedbackOn(
  mission: Mission,
  surface: Surface,
  { id, file }: PackageFile,
  { text, reviewer, at }: Rejection,
): Feedback {
  const { root, slug, folder } = mission;
  const name = file ? basename(file, ".md") : id;
  const [besideLog, inPrimary] = [join(root, dirname(surface.logFile), "tasks", name), join(folder, "tasks", name)];
  const cycle = nextCycle(root, [besideLog, inPrimary]);
  const fileName = `review-cycle-${cycle}.md`;
  const facts = { cycle_number: cycle, mission_slug: slug, reviewed_at: at, reviewer_agent: reviewer, wp_id: id };
  // A NUL from a test's output would make the package's file unreadable.
  const body = `${text.replaceAll("\0", "")}\n`;
  const whole = `---\n${dump({ affected_files: [], ...facts })}---\n\n${body}`;
  const files = [{ path: join(besideLog, fileName), text: whole }];
  if (surface.kind === "coordination" && file && !isSinceVersion4(root)) {
    // Spec Kitty 3 looks for the feedback in the primary checkout, and for the rejection in the stale log there. So
    // the only way into its prompt is the package's own text.
    files.push(
      { path: join(inPrimary, fileName), text: whole },
      { path: file, text: `\n## Review feedback, cycle ${cycle}\n\n${body}` },
    );
  }
  return { pointer: `review-cycle://${slug}/${name}/${fileName}`, files };
}
