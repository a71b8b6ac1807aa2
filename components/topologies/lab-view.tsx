"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Cat } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import { addressOf } from "@/server/boards/lab/address";
import type { LabRepository } from "@/server/boards/lab/lab";
import type { LabBoard } from "@/server/boards/lab/lab-board";
import { BoardEditor } from "./board-editor";
import { Checkouts } from "./checkouts";
import { Comparison } from "./comparison";
import { rowsOf, summaryOf } from "./rows";
import { isSameBoard } from "./scene";
import { changeAddress } from "./use-address";
import { useLab } from "./use-lab";

interface LabViewProps {
  board: LabBoard;
  nearby: LabBoard[];
  titles?: Record<string, string>;
  /** Shown above the comparison, once the answers are this board's. */
  remark?: (repositories: LabRepository[]) => ReactNode;
}

/** One board: the comparison, its editor, and the checkouts. */
export function LabView({ board, nearby, titles, remark }: LabViewProps): ReactNode {
  const trpc = useTRPC();
  const { query, behind } = useLab(board, nearby);
  const hasSpecKitty = useQuery(trpc.lab.hasSpecKitty.queryOptions()).data;
  const ask = useMutation(trpc.lab.askSpecKitty.mutationOptions());
  const asked = ask.variables && isSameBoard(ask.variables.board, board) && !behind ? ask : null;
  const repositories = query.data;
  const summary = behind || !repositories ? "Laying the board out…" : summaryOf(repositories);
  return (
    <>
      {repositories && !behind && remark?.(repositories)}
      <ErrorNotice error={asked?.error} />
      <div className="grid items-start gap-5 min-[85rem]:grid-cols-[minmax(0,1fr)_19rem]">
        <Panel
          title="Comparison"
          description={<span role="status">{query.error && !repositories ? "" : summary}</span>}
          actions={
            hasSpecKitty && (
              <Button needs="operator" size="sm" icon={Cat} busy={ask.isPending} onClick={() => ask.mutate({ board })}>
                Ask Spec Kitty
              </Button>
            )
          }
        >
          <div aria-busy={behind} className={clsx(behind && "opacity-60 transition-opacity delay-200")}>
            <Loaded query={query} rows={12}>
              {(shown) => <Comparison rows={rowsOf(shown, asked?.data)} />}
            </Loaded>
          </div>
        </Panel>
        <Panel title="Board" description="Edits change only your address.">
          <BoardEditor
            board={board}
            titles={titles}
            onChange={(edited) => changeAddress(addressOf(edited), { push: true })}
          />
        </Panel>
      </div>
      {repositories && <Checkouts repositories={repositories} />}
    </>
  );
}
