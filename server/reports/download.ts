import { InputError } from "@/server/base/errors";
import { formatNamed, renderReport } from "./render";
import type { Report } from "./report";

const STATUS: Record<InputError["code"], number> = { BAD_REQUEST: 400, NOT_FOUND: 404, CONFLICT: 409 };

/** Answers with a report as a file, in the format that the request's query names. */
export async function downloadReport(request: Request, make: () => Promise<Report>): Promise<Response> {
  try {
    const format = formatNamed(new URL(request.url).searchParams.get("format") ?? "html");
    const report = await make();
    const fileName = `${report.name.replace(/[^\w.-]+/g, "-")}${format.extensions[0]}`;
    return new Response(await renderReport(report, format), {
      headers: { "Content-Type": format.mediaType, "Content-Disposition": `attachment; filename="${fileName}"` },
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return new Response(error.message, { status: STATUS[error.code] });
  }
}
