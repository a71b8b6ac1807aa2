import { downloadReport } from "@/server/reports/download";
import { reportOfRun } from "@/server/reports/run-report";
import { runDetail } from "@/server/runs/read-runs";

export const dynamic = "force-dynamic";

export async function GET(request: Request, { params }: { params: Promise<{ id: string }> }): Promise<Response> {
  const { id } = await params;
  return downloadReport(request, async () => reportOfRun(await runDetail(id)));
}
