import { formatNamed, renderReport } from "./render";
import type { Report } from "./report";

export function attachment(content: Uint8Array<ArrayBuffer>, name: string, mediaType: string): Response {
  const disposition = `attachment; filename="${name.replace(/[^\w.-]+/g, "-")}"`;
  return new Response(content, { headers: { "Content-Type": mediaType, "Content-Disposition": disposition } });
}

/** Answers with a report as a file, in the format that the request's query names. */
export async function downloadReport(request: Request, make: () => Promise<Report>): Promise<Response> {
  const format = formatNamed(new URL(request.url).searchParams.get("format") ?? "html");
  const report = await make();
  return attachment(await renderReport(report, format), `${report.name}${format.extensions[0]}`, format.mediaType);
}
