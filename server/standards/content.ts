import { digestOf } from "@/server/platform/digest";
import type { StandardDocument } from "./document";

/** Equal for two documents that would be judged alike. */
export function contentOf({ provisions, strayKeywords }: StandardDocument): string {
  return digestOf([provisions.map((each) => ({ ...each, context: undefined })), strayKeywords]);
}
