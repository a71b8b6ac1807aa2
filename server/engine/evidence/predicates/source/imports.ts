const IMPORT =
  /^[ \t]*(?:import\s*[({][^)}]*[)}].*|from\s+\S+\s+import\s*\([^)]*\)|(?:from|import|use|#\s*include)\b.*|export\b.*\bfrom\b.*)|^.{0,200}\b(?:require|import|import_module)\(.{0,200}/gm;

/** The words of each statement that brings in other source. A word may have hyphens, as a file's name may. */
export function importLines(text: string): Set<string>[] {
  return Array.from(text.matchAll(IMPORT), ([line]) => new Set(line.match(/[\w$-]+/g)));
}
