import type { z } from "zod";

const PAGE_SIZE = 100;
const MOST_PAGES = 30;
const PATIENCE_MS = 30_000;

export type Approval = { name: string } | { name: null; reason: string };

export function noApproval(reason: string): Approval {
  return { name: null, reason };
}

/** Reads a forge's REST API. Any answer that is not as documented throws. */
export class Api {
  constructor(
    private readonly root: string,
    private readonly token: string,
  ) {}

  /** Null where there is no such thing. */
  async find<T>(path: string, schema: z.ZodType<T>): Promise<T | null> {
    const response = await fetch(this.root + path, {
      headers: { Authorization: `Bearer ${this.token}`, Accept: "application/json" },
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const text = await response.text();
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    const answer = schema.safeParse(JSON.parse(text));
    if (!answer.success) throw new Error(`${path} gave an answer of an unknown shape`);
    return answer.data;
  }

  async get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    const found = await this.find(path, schema);
    if (found === null) throw new Error(`${path} answered 404`);
    return found;
  }

  /** Every page or none, since an approval can be withdrawn on a later one. */
  async list<T>(path: string, schema: z.ZodType<T>): Promise<T[]> {
    const all: T[] = [];
    for (let page = 1; page <= MOST_PAGES; page++) {
      const items = await this.get(`${path}?per_page=${PAGE_SIZE}&page=${page}`, schema.array());
      all.push(...items);
      if (items.length < PAGE_SIZE) return all;
    }
    throw new Error(`${path} has too many pages`);
  }
}
