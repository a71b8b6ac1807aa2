import { refusal } from "@/app/api/audit/refusal";
import { attestRun } from "@/server/audit/proof/attest";

export const dynamic = "force-dynamic";

/** The envelope that `onus audit attest` writes. */
export async function GET(_request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const { id } = await params;
  try {
    return Response.json(await attestRun(id), {
      headers: { "Content-Disposition": `attachment; filename="onus-${id}.intoto.json"` },
    });
  } catch (error) {
    return refusal(error);
  }
}
