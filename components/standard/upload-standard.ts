import { z } from "zod";
import { sendOnce } from "@/components/requests/send-once";
import { standardRefSchema, type StandardRef } from "@/server/standards/provision-ref";

const refusalSchema = z.object({ message: z.string() });

export interface Upload extends StandardRef {
  file: File;
  /** False leaves the licence as it is, which for a new standard is licensed. */
  isPublic: boolean;
  /** Headings in a requirement list. An empty one is left for Onus to find. */
  columns: { textColumn: string; idColumn: string };
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress: (sent: number) => void;
}

class Unanswered extends Error {}

/** Uses XMLHttpRequest, since fetch reports no progress for what it sends. */
function send(
  url: string,
  headers: Record<string, string>,
  { file, signal, onProgress }: Upload,
): Promise<StandardRef> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 0);
    request.upload.onload = () => onProgress(1);
    signal.addEventListener("abort", () => request.abort());
    request.onabort = () => reject(new Error("The upload was cancelled."));
    request.onerror = () =>
      reject(new Unanswered(`${file.name} was not sent. Choose the file again, and check that Onus is still running.`));
    request.onload = () => {
      const added = standardRefSchema.safeParse(request.response).data;
      const refusal = refusalSchema.safeParse(request.response).data?.message;
      if (added) resolve(added);
      else reject(new Error(refusal ?? `The server answered ${request.status}. Its log has the details.`));
    };
    request.send(file);
  });
}

export function uploadStandard(upload: Upload): Promise<StandardRef> {
  const { id, revision, file, isPublic, columns } = upload;
  const query = { id, revision, fileName: file.name, ...columns, ...(isPublic && { licence: "PUBLIC" }) };
  const url = `/api/standards?${new URLSearchParams(query)}`;
  return sendOnce(
    `${url} ${file.size}`,
    (headers) => send(url, headers, upload),
    (error) => error instanceof Unanswered,
  );
}
