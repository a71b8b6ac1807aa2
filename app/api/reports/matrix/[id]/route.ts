import { downloadReport } from "@/server/reports/download";
import { reportOfMatrix } from "@/server/reports/matrix-report";

export const dynamic = "force-dynamic";

/** `id` is the project's. */
export async function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const { id } = await params;
  const standardId = new URL(request.url).searchParams.get("standard") ?? undefined;
  return downloadReport(request, () => reportOfMatrix(id, standardId));
}
