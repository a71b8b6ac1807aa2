import { Fragment, type ReactNode } from "react";
import { Prose } from "@/components/ui/prose";
import { NOT_ESTABLISHED } from "@/server/engine/verdict/claims";

const FENCED_CODE = /^```.*\n([^]*?)\n```$\n?/m;

function withMarks(text: string, show: (piece: string) => ReactNode): ReactNode {
  return text.split(NOT_ESTABLISHED).map((piece, index) => (
    <Fragment key={index}>
      {index > 0 && <mark className="rounded bg-warn-soft px-1 font-medium text-warn">{NOT_ESTABLISHED}</mark>}
      {show(piece)}
    </Fragment>
  ));
}

/** A model's or an agent's prose, with the server's marks on its claims made to stand out. */
export function MarkedAnswer({ children }: { children: string }): ReactNode {
  return (
    <div className="max-w-3xl leading-6 wrap-anywhere whitespace-pre-wrap">
      {children.split(FENCED_CODE).map((part, index) =>
        index % 2 ? (
          <pre key={index} className="my-1 rounded-md border bg-canvas p-3 text-xs leading-5 whitespace-pre-wrap">
            {withMarks(part, (piece) => piece)}
          </pre>
        ) : (
          <p key={index}>
            {withMarks(part, (piece) => (
              <Prose>{piece}</Prose>
            ))}
          </p>
        ),
      )}
    </div>
  );
}
