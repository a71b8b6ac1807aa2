import { expect, type Page } from "@playwright/test";
import { z } from "zod";

/** Calls a procedure that answers with an id. */
export async function create(page: Page, procedure: string, data: object): Promise<string> {
  const response = await page.request.post(`/api/trpc/${procedure}`, { data });
  expect(response.ok(), await response.text()).toBe(true);
  return z.object({ result: z.object({ data: z.object({ id: z.string() }) }) }).parse(await response.json()).result.data
    .id;
}
