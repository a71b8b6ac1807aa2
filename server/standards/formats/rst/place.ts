import type { IncludedFiles } from "@/server/standards/bundle/included-files";
import type { Including } from "@/server/standards/bundle/includes";
import type { Block } from "@/server/standards/formats/blocks";
import type { Headings } from "./outline";
import type { SourceTable } from "./tables";

export interface Place extends Including {
  headings: Headings;
  /** Of lists and indentation, as blocks record it. */
  depth: number;
  /** Of everything that holds text, directives and cells too. */
  nesting: number;
  /** How many includes and toctrees led here. */
  includes: number;
}

/** What a directive needs of the reading that it is part of. */
export interface RstReading {
  included: IncludedFiles;
  /** Labels that wait for the section or table which they name. */
  labels: string[];
  /** Directives whose text only a build would give. */
  generated: Set<string>;
  nameTarget(target: { title: string; number?: string }): void;
  inline(source: string): string;
  body(lines: string[], place: Place): Block[];
  table(table: SourceTable, place: Place): Block[];
  /** Nothing for a file that has been read. */
  chapter(path: string, from: Place, headings: Headings): Block[];
}
