import type { Language } from "../../../predicates/languages/language";
import type { Table } from "../table";
import { javascript } from "./javascript";
import { python } from "./python";
import { typescript } from "./typescript";

const TABLES: Record<string, Table> = {
  Python: python,
  JavaScript: javascript,
  TypeScript: typescript,
};

export function tableOf(language: Language): Table | undefined {
  return TABLES[language.name];
}
