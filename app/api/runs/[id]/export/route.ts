import { Readable } from "node:stream";
import { refusal } from "@/app/api/audit/refusal";
import { exportRun } from "@/server/audit/proof/export";

export const dynamic = "force-dynamic";

/** The file that `onus audit export` writes, streamed. */
export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const { id } = await params;
  try {
    const bytes = Readable.from(await exportRun(id), { objectMode: false });
    return new Response(Readable.toWeb(bytes) as ReadableStream<Uint8Array>, {
      headers: {
        "Content-Type": "application/jsonl",
        "Content-Disposition": `attachment; filename="onus-${id}.jsonl"`,
      },
    });
  } catch (error) {
    return refusal(error);
  }
}
