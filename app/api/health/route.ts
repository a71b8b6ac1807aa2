import { database } from "@/server/platform/db/client";

export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  await (await database()).chain.findFirst();
  return Response.json({ status: "ok" });
}
