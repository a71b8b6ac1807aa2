import type { Language } from "../../../predicates/languages/language";
import type { Table } from "../table";
import { c } from "./c";
import { cpp } from "./cpp";
import { go } from "./go";
import { java } from "./java";
import { javascript } from "./javascript";
import { python } from "./python";
import { rust } from "./rust";
import { typescript } from "./typescript";

const TABLES: Record<string, Table> = {
  Python: python,
  JavaScript: javascript,
  TypeScript: typescript,
  C: c,
  "C++": cpp,
  Go: go,
  Rust: rust,
  Java: java,
};

export function tableOf(language: Language): Table | undefined {
  return TABLES[language.name];
}
