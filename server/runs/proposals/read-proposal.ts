import { runDetail } from "../read-runs";
import type { Item } from "./items";
import { listingOf } from "./stored";

/** A proposal as a person reviews it. */
export interface Queue {
  items: Item[];
  /** What the items of files show. */
  diff: string;
}

export async function queueOf(id: string): Promise<Queue> {
  const { listed, diff } = await listingOf(await runDetail(id));
  return { items: listed.map(({ item }) => item), diff };
}
