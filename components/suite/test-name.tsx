import { Fragment, type ReactNode } from "react";
import { spelledOut } from "@/server/platform/words";
import { ownName } from "@/server/projects/suites/name-words";
import { shortNames } from "@/server/projects/suites/short-names";

/** A browser would cut `test_emits_preamble` anywhere. This lets it wrap between words. */
function wrapping(name: string): ReactNode {
  return spelledOut(name)
    .split(/(?<=[_./:])|(?<=\p{Ll})(?=\p{Lu})/u)
    .map((word, place) => (
      <Fragment key={place}>
        {place > 0 && <wbr />}
        {word}
      </Fragment>
    ));
}

/** A full name, with its file or class dimmed. */
export function TestName({ name }: { name: string }): ReactNode {
  const own = name.length - ownName(name).length;
  return (
    <span className="wrap-anywhere">
      <span className="font-normal text-muted">{wrapping(name.slice(0, own))}</span>
      <span className="inline-block font-medium">{wrapping(name.slice(own))}</span>
    </span>
  );
}

interface TestNamesProps {
  /** Full names. */
  names: readonly string[];
  /** The `shortNames` of all the tests on the screen, where there are more than these. */
  short?: ReadonlyMap<string, string>;
  most?: number;
}

/** Tests by the part of their names that tells them apart. */
export function TestNames({ names, short = shortNames(names), most = 3 }: TestNamesProps): ReactNode {
  const all = [...new Set(names)];
  // A line breaks within a class's or a test's name only where that is longer than a line.
  const parts = all
    .slice(0, most)
    .map((name) => short.get(name) ?? name)
    .join(", ")
    .split(/(?<=[>,]) /);
  return (
    <span title={spelledOut(all.join("\n"))} className="wrap-anywhere">
      {parts.map((part, place) => (
        <Fragment key={place}>
          {place > 0 && " "}
          <span className="inline-block">{wrapping(part)}</span>
        </Fragment>
      ))}
      {all.length > most && (
        <>
          {" "}
          <span className="inline-block font-sans text-muted">and {all.length - most} more</span>
        </>
      )}
    </span>
  );
}
