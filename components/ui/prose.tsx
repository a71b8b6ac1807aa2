import type { ReactNode } from "react";
import { spelledOut } from "@/server/platform/words";
import { Code } from "./code";

/** A sentence from the server, with what it puts in backticks set as code. Nothing else is markup. */
export function Prose({ children }: { children: string }): ReactNode {
  return spelledOut(children)
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part));
}

/** The server gives reasons as clauses, to fit inside other sentences. */
export function Clause({ children }: { children: string }): ReactNode {
  const ending = /[.!?]$/.test(children) ? "" : ".";
  return <Prose>{children.charAt(0).toUpperCase() + children.slice(1) + ending}</Prose>;
}
