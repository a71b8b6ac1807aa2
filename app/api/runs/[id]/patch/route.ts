import { routeFor } from "@/server/api/http/route";
import { InputError } from "@/server/platform/errors";
import { runDiff } from "@/server/runs/read-runs";

export const dynamic = "force-dynamic";

/** The run's whole change, byte for byte, for `git apply`. */
export const GET = routeFor<{ id: string }>("viewer", async (_request, { params: { id } }) => {
  try {
    return new Response(new Uint8Array(await runDiff(id)), {
      headers: { "Content-Type": "text/x-diff", "Content-Disposition": `attachment; filename="onus-${id}.patch"` },
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return new Response(error.message, { status: 404 });
  }
});
