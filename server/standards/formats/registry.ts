import { InputError } from "@/server/base/errors";
import type { Reader } from "./blocks";

export interface Format {
  name: string;
  extensions: string[];
  load: () => Promise<{ read: Reader }>;
}

export const FORMATS: Format[] = [
  { name: "markdown", extensions: [".md", ".markdown"], load: () => import("./markdown") },
  { name: "pdf", extensions: [".pdf"], load: () => import("./pdf") },
  { name: "text", extensions: [".txt", ".text"], load: () => import("./plain-text") },
];

export function formatOf(fileName: string): Format {
  const format = FORMATS.find(({ extensions }) => extensions.some((each) => fileName.toLowerCase().endsWith(each)));
  if (format) return format;
  const supported = FORMATS.map(({ name, extensions }) => `${name} (${extensions.join(", ")})`).join(", ");
  throw new InputError(`${fileName} is not in a supported format. Supported: ${supported}.`);
}
