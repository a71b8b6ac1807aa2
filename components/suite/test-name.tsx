import type { ReactNode } from "react";
import { spelledOut } from "@/server/platform/words";
import { ownName } from "@/server/projects/suites/name-words";

/** A full name, with its file or class dimmed. */
export function TestName({ name }: { name: string }): ReactNode {
  const own = name.length - ownName(name).length;
  return (
    <span className="wrap-anywhere">
      <span className="font-normal text-muted">{spelledOut(name.slice(0, own))}</span>
      <span className="inline-block font-medium">{spelledOut(name.slice(own))}</span>
    </span>
  );
}
