import { connection } from "@/server/platform/db/client";
import type { Link } from "./chain";

// The view "Milestone" holds the installation's and the reviewers' events, and of each run its start, its
// regressions, its verdict and its end. An index keeps them in the order of time.

export async function countMilestones(): Promise<number> {
  const { client, qualified } = await connection();
  const [row] = await client.$queryRawUnsafe<{ count: bigint }[]>(
    `SELECT COUNT(*) AS "count" FROM ${qualified("Milestone")}`,
  );
  return Number(row?.count ?? 0);
}

/** Newest first. Events of one instant keep their chain's order. */
export async function readMilestones(skip: number, take: number): Promise<Link[]> {
  const { client, qualified } = await connection();
  const rows = await client.$queryRawUnsafe<Link[]>(
    `SELECT * FROM ${qualified("Milestone")} ORDER BY "at" DESC, "chainId" DESC, "seq" DESC LIMIT ${take} OFFSET ${skip}`,
  );
  return rows.map((row) => ({ ...row, seq: Number(row.seq) }));
}
