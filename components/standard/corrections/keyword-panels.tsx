"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import { keywordKey, labelOf, type KeywordRef } from "@/server/standards/corrections/correction";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { ExtractionReport } from "@/server/standards/store/extraction-report";
import type { OutlineEntry } from "@/server/standards/store/standard-text";
import { PlaceLink } from "../place-link";
import { AddDialog, DismissDialog, SettleDialog, UndoDialog } from "./dialogs";
import { DEEDS, Grounds } from "./grounds";

type Made = ExtractionReport["corrections"][number];
type Open = { dialog: "add" } | { dialog: "settle" | "dismiss"; keyword: KeywordRef } | { dialog: "undo"; made: Made };

interface RowProps {
  standard: StandardRef;
  onOpen: (open: Open) => void;
}

const FIRST_ROWS = 10;
const ROW = "flex flex-wrap items-center gap-x-2 gap-y-2 px-4 py-2.5 wrap-anywhere";
const BODY = "flex min-w-0 flex-1 basis-72 flex-col gap-1";

function KeywordRow({ standard, keyword, onOpen }: RowProps & { keyword: KeywordRef }): ReactNode {
  const { section, context, occurrence } = keyword;
  return (
    <li className={ROW}>
      <div className={BODY}>
        <p className="flex items-center gap-2">
          <PlaceLink standard={standard} at={{ section }} className="link">
            Section {section}
          </PlaceLink>
          <Badge>{keyword.keyword}</Badge>
          {occurrence > 1 && <span className="text-xs text-muted">occurrence {occurrence}</span>}
        </p>
        <p className="text-muted">…{context}…</p>
      </div>
      <Button needs="admin" size="sm" onClick={() => onOpen({ dialog: "settle", keyword })}>
        Make a provision
      </Button>
      <Button needs="admin" size="sm" variant="ghost" onClick={() => onOpen({ dialog: "dismiss", keyword })}>
        Dismiss
      </Button>
    </li>
  );
}

function CorrectionRow({ standard, made, onOpen }: RowProps & { made: Made }): ReactNode {
  const { correction, misfit } = made;
  const { section } = correction;
  const isKeyword = correction.action === "dismiss-keyword";
  const provision = isKeyword || misfit ? null : correction.action === "add" ? correction.label : correction.provision;
  const words = isKeyword ? `…${correction.context}…` : "text" in correction && correction.text;
  return (
    <li className={ROW}>
      <div className={BODY}>
        <p className="flex items-center gap-2">
          <PlaceLink standard={standard} at={provision ? { provision } : { section }} className="link">
            {isKeyword ? `${correction.keyword} in section ${section}` : labelOf(correction)}
          </PlaceLink>
          <Badge tone={"text" in correction ? "accent" : "warn"}>{DEEDS[correction.action]}</Badge>
        </p>
        {words && <p className="line-clamp-3 text-muted">{words}</p>}
        <Grounds correction={correction} />
        {misfit && <Notice tone="warn">It does not fit, and has no effect: {misfit}.</Notice>}
      </div>
      <Button needs="admin" size="sm" variant="ghost" icon={Undo2} onClick={() => onOpen({ dialog: "undo", made })}>
        Undo
      </Button>
    </li>
  );
}

/** The keywords that wait for a reviewer, and the corrections made so far. `section` in the URL narrows them. */
export function KeywordPanels({ standard, sections }: { standard: StandardRef; sections: OutlineEntry[] }): ReactNode {
  const review = useQuery(useTRPC().standards.extraction.queryOptions(standard));
  const [only, setOnly] = useUrlState("section");
  const [open, setOpen] = useState<Open | null>(null);
  const isShown = ({ section }: { section: string }): boolean => only === null || section === only;
  const opened = { standard, onClose: () => setOpen(null) };
  const keywordRow = (keyword: KeywordRef): ReactNode => (
    <KeywordRow key={keywordKey(keyword)} standard={standard} keyword={keyword} onOpen={setOpen} />
  );
  return (
    <>
      {only !== null && (
        <Notice
          action={
            <Button size="sm" onClick={() => setOnly(null)}>
              Show all sections
            </Button>
          }
        >
          Showing the keywords and corrections of section {only}.
        </Notice>
      )}
      <Loaded query={review} rows={4}>
        {(all) => {
          const [strays, lowerCase] = [all.strays.filter(isShown), all.lowerCase.filter(isShown)];
          const corrections = all.corrections.filter(({ correction }) => isShown(correction));
          return (
            <>
              <Panel
                title="Stray keywords"
                count={strays.length || undefined}
                description="Normative words that landed in no provision. Coverage of a section is incomplete until each of its own is settled."
              >
                <LongList
                  items={strays}
                  first={FIRST_ROWS}
                  empty="Every normative keyword belongs to a provision, or has been settled."
                >
                  {keywordRow}
                </LongList>
              </Panel>
              {lowerCase.length > 0 && (
                <Panel
                  title="Lower-case keywords"
                  count={lowerCase.length}
                  description="This document gives force to upper-case keywords alone. These leave coverage complete, and a run on their section notes them."
                >
                  <LongList items={lowerCase} first={FIRST_ROWS}>
                    {keywordRow}
                  </LongList>
                </Panel>
              )}
              <Panel
                title="Corrections"
                count={corrections.length || undefined}
                description="Laid over the stored revision, which never changes. Save them from a project's page, so that CI sees them too."
                actions={
                  <Button needs="admin" size="sm" icon={Plus} onClick={() => setOpen({ dialog: "add" })}>
                    Add a provision
                  </Button>
                }
              >
                <LongList
                  items={corrections}
                  first={FIRST_ROWS}
                  empty="None yet. To correct or dismiss a provision, open it in the text."
                >
                  {(made) => <CorrectionRow key={made.id} standard={standard} made={made} onOpen={setOpen} />}
                </LongList>
              </Panel>
            </>
          );
        }}
      </Loaded>
      {open?.dialog === "add" && (
        <AddDialog {...opened} sections={sections} section={sections.find(({ number }) => number === only)?.number} />
      )}
      {open?.dialog === "settle" && <SettleDialog {...opened} keyword={open.keyword} />}
      {open?.dialog === "dismiss" && (
        <DismissDialog
          {...opened}
          title={`Dismiss this ${open.keyword.keyword}?`}
          quotation={`…${open.keyword.context}…`}
          subject={{ action: "dismiss-keyword", ...open.keyword }}
        />
      )}
      {open?.dialog === "undo" && <UndoDialog {...opened} id={open.made.id} correction={open.made.correction} />}
    </>
  );
}
