import { formatNamed, renderReport } from "./render";
import type { Report } from "./report";

/** Answers with a report as a file, in the format that the request's query names. */
export async function downloadReport(request: Request, make: () => Promise<Report>): Promise<Response> {
  const format = formatNamed(new URL(request.url).searchParams.get("format") ?? "html");
  const report = await make();
  const fileName = `${report.name.replace(/[^\w.-]+/g, "-")}${format.extensions[0]}`;
  return new Response(await renderReport(report, format), {
    headers: { "Content-Type": format.mediaType, "Content-Disposition": `attachment; filename="${fileName}"` },
  });
}
