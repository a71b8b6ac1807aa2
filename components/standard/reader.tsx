"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/panel";
import { Loading } from "@/components/ui/states";
import { setUrlParams } from "@/components/ui/use-url-state";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { OutlineEntry } from "@/server/standards/store/standard-text";
import { useColours } from "./colours/colours";
import { Outline } from "./outline";
import { PartText } from "./part-text";
import { ProvisionCard } from "./provision-card";

function Legend(): ReactNode {
  const project = useColours()?.matrix.project;
  return (
    <div className="sticky top-4 flex flex-col items-start gap-2 px-1 text-xs text-muted max-xl:hidden">
      <p>Choose a marked passage to see the provision that Onus took from it, and to link to it.</p>
      {project ? (
        <p>
          Choose a status to see its evidence in {project.name}. The outline counts each section&apos;s worst trouble.
        </p>
      ) : (
        <>
          <p className="rounded-xs bg-accent/18 px-1 py-0.5 text-ink">A requirement: shall, must</p>
          <p className="rounded-xs bg-subtle px-1 py-0.5 text-ink">A recommendation or permission: should, may</p>
        </>
      )}
    </div>
  );
}

export function Reader({ standard, sections }: { standard: StandardRef; sections: OutlineEntry[] }): ReactNode {
  const params = useSearchParams();
  const name = params.get("provision") ?? "";
  const provision = useQuery(
    useTRPC().standards.provision.queryOptions({ ...standard, name }, { enabled: name !== "", staleTime: Infinity }),
  );
  const wanted = provision.data?.section ?? params.get("section");
  const section = sections.find(({ number }) => number.toLowerCase() === wanted?.toLowerCase());
  // `part` holds the text in place while a provision loads, and after it is closed.
  const held = sections.find(({ part }) => String(part) === params.get("part"));
  const part = (section ?? held)?.part ?? 0;
  return (
    <div className="grid grid-cols-1 items-start gap-5 md:grid-cols-[14rem_minmax(0,1fr)] xl:grid-cols-[14rem_minmax(0,1fr)_18rem]">
      <Outline standard={standard} sections={sections} current={section?.number} />
      <div className="flex min-w-0 flex-col gap-3">
        {wanted && !section && <Notice tone="warn">This standard has no section {wanted}.</Notice>}
        {provision.isLoading && !held ? (
          <Card>
            <Loading rows={12} />
          </Card>
        ) : (
          <PartText
            standard={standard}
            outline={sections}
            part={part}
            selected={provision.data?.instanceId}
            section={section?.number}
          />
        )}
      </div>
      {name ? (
        <ProvisionCard
          query={provision}
          onClose={() => setUrlParams({ provision: null, section: null, part: String(part) })}
        />
      ) : (
        <Legend />
      )}
    </div>
  );
}
