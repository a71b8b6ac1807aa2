import * as z from "zod/mini";
import { BoardFault } from "./fault";
import { LANES } from "./lanes";

const text = z.optional(z.nullable(z.string()));

const transitionSchema = z.object({
  event_id: z.string(),
  wp_id: z.string(),
  from_lane: z.enum([...LANES, "genesis"]),
  to_lane: z.enum(LANES),
  at: z.string(),
  actor: z.union([z.string(), z.record(z.string(), z.unknown())]),
  force: z.boolean(),
  execution_mode: z.string(),
  mission_slug: text,
  mission_id: text,
  reason: text,
  reason_source: text,
  review_ref: text,
  review_result: z.optional(z.unknown()),
  evidence: z.optional(z.unknown()),
  policy_metadata: z.optional(z.unknown()),
});

/** One row of `status.events.jsonl` that moves a work package, under Spec Kitty's own field names. */
export type Transition = z.infer<typeof transitionSchema>;

const RETROSPECTIVES: unknown[] = ["RetrospectiveCaptured", "RetrospectiveCaptureFailed", "RetrospectiveSkipped"];

function isAboutSomethingElse(row: Record<string, unknown>): boolean {
  const name = row.event_name;
  return (
    "event_type" in row ||
    (typeof name === "string" && name.startsWith("retrospective.")) ||
    RETROSPECTIVES.includes(row.type)
  );
}

/** The transitions in file order. One bad line fails the whole read, since it may be the one that matters. */
export function parseLog(content: string, file: string): Transition[] {
  return content.split("\n").flatMap((line, index) => {
    const refuse = (problem: string): never => {
      throw new BoardFault("STATUS_LOG_UNREADABLE", `Line ${index + 1} of ${file} ${problem}.`);
    };
    if (!line.trim()) return [];
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      refuse(/^(<{7}|={7}|>{7})/.test(line) ? "is a merge conflict marker" : "is not valid JSON");
    }
    if (typeof value !== "object" || value === null || Array.isArray(value)) refuse("is not a JSON object");
    const row = value as Record<string, unknown>;
    if (row.kind === "annotation") return [];
    if (row.kind !== undefined && row.kind !== null) refuse(`has the unknown kind ${JSON.stringify(row.kind)}`);
    if (isAboutSomethingElse(row)) return [];
    const parsed = transitionSchema.safeParse(row);
    if (parsed.success) return [parsed.data];
    const field = String(parsed.error.issues[0]?.path[0]);
    return refuse(
      field in row ? `has the invalid ${field} ${JSON.stringify(row[field]).slice(0, 60)}` : `lacks ${field}`,
    );
  });
}

export function logText(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** An actor is a name, or an object such as `{tool, model, profile, role}`. */
export function actorName({ actor }: Pick<Transition, "actor">): string {
  if (typeof actor === "string") return actor;
  return [actor.tool, actor.name, actor.profile, actor.role].find((part) => typeof part === "string") ?? "unknown";
}
