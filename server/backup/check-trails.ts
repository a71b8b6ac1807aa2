import { setImmediate as yieldToOthers } from "node:timers/promises";
import { checkTrail } from "@/server/audit/trail";
import { connection } from "@/server/platform/db/client";

const PAGE_OF_CHAINS = 500;

/** What a database holds after a restore or a move. */
export interface Arrival {
  database: string;
  runs: number;
  trails: number;
  broken: { trail: string; faultAt: number; fault: string }[];
}

export async function checkEveryTrail(): Promise<Arrival> {
  const { client, name } = await connection();
  const arrival: Arrival = { database: name, runs: await client.run.count(), trails: 0, broken: [] };
  for (let after = ""; ;) {
    const page = await client.chain.findMany({
      where: { id: { gt: after } },
      orderBy: { id: "asc" },
      take: PAGE_OF_CHAINS,
    });
    if (page.length === 0) return arrival;
    for (const { id } of page) {
      const state = await checkTrail(id);
      if (!state.intact) arrival.broken.push({ trail: id, faultAt: state.faultAt, fault: state.fault });
      arrival.trails++;
      after = id;
      await yieldToOthers();
    }
  }
}
