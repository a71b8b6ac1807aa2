"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import type { Passage, Section } from "@/server/standards/document";
import { CELL_SEPARATOR } from "@/server/standards/extract/units";
import { MarkedText, type Marking } from "./marked-text";
import { blocksOf } from "./segments";

function Row({ passage, marking }: { passage: Passage; marking: Marking }): ReactNode {
  const cells = passage.text.split(CELL_SEPARATOR);
  return (
    <tr>
      {cells.map((cell, column) => {
        const to = cells.slice(0, column + 1).join(CELL_SEPARATOR).length;
        return (
          <td key={column} className="border px-2.5 py-1 align-top wrap-normal">
            <MarkedText passage={passage} marking={marking} from={to - cell.length} to={to} />
          </td>
        );
      })}
    </tr>
  );
}

function Block({
  passages,
  marking,
  isTop,
}: {
  passages: [Passage, ...Passage[]];
  marking: Marking;
  isTop: boolean;
}): ReactNode {
  const text = <MarkedText passage={passages[0]} marking={marking} />;
  switch (passages[0].kind) {
    case "heading":
      return isTop ? <h2 className="text-lg font-semibold">{text}</h2> : <h3 className="font-semibold">{text}</h3>;
    case "paragraph":
      return <p>{text}</p>;
    case "code":
      return (
        <pre tabIndex={0} className="overflow-x-auto rounded-md border bg-canvas p-3 text-xs/4.5">
          {text}
        </pre>
      );
    case "item":
      return (
        <ul className="flex list-disc flex-col gap-1.5 pl-5 marker:text-muted">
          {passages.map((passage, index) => (
            <li key={index}>
              <MarkedText passage={passage} marking={marking} />
            </li>
          ))}
        </ul>
      );
    case "row":
      return (
        <div tabIndex={0} className="overflow-x-auto">
          <table>
            <tbody>
              {passages.map((passage, index) => (
                <Row key={index} passage={passage} marking={marking} />
              ))}
            </tbody>
          </table>
        </div>
      );
  }
}

export function SectionText({ section, marking }: { section: Section; marking: Marking }): ReactNode {
  const isTop = section.parent === null || /^\d+$/.test(section.number);
  return (
    <div
      data-section={section.number}
      className={clsx("flex scroll-mt-4 flex-col gap-3 leading-6 wrap-anywhere first:mt-0", isTop ? "mt-9" : "mt-6")}
    >
      {blocksOf(section.passages).map((passages, index) => (
        <Block key={index} passages={passages} marking={marking} isTop={isTop} />
      ))}
    </div>
  );
}
