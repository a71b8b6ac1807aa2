import { Readable } from "node:stream";
import { routeFor } from "@/server/api/http/route";
import { exportRun } from "@/server/audit/proof/export";

export const dynamic = "force-dynamic";

/** The file that `onus audit export` writes, streamed. */
export const GET = routeFor<{ id: string }>("viewer", async (_request, { params: { id } }) => {
  const bytes = Readable.from(await exportRun(id), { objectMode: false });
  return new Response(Readable.toWeb(bytes) as ReadableStream<Uint8Array>, {
    headers: {
      "Content-Type": "application/jsonl",
      "Content-Disposition": `attachment; filename="onus-${id}.jsonl"`,
    },
  });
});
