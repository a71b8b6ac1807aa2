"use client";

import { useQuery } from "@tanstack/react-query";
import { BookOpen, Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { LongList } from "@/components/ui/long-list";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { EmptyState, Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import { plural } from "@/server/platform/words";
import type { StandardSummary } from "@/server/standards/store/standards";
import { UploadDialog } from "./upload-dialog";

function StandardRow({ standard }: { standard: StandardSummary }): ReactNode {
  const { id, revision, title, provisions, warnings, strayKeywords, sourceName, createdAt } = standard;
  return (
    <li className="relative flex gap-3 px-4 py-2.5 hover:bg-canvas">
      <BookOpen aria-hidden size={16} className="mt-0.5 shrink-0 text-muted" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-1.5">
        <div className="min-w-0 flex-1 basis-72 wrap-anywhere">
          <Link href={links.standard(standard)} className="font-medium after:absolute after:inset-0">
            {id} <span className="font-normal text-muted">revision {revision}</span>
          </Link>
          <p className="mt-0.5 text-xs text-muted">
            {title} · {sourceName} · <RelativeTime at={createdAt} />
          </p>
        </div>
        <div className="flex flex-wrap items-center gap-1.5">
          {warnings.length > 0 && <Badge tone="warn">{plural(warnings.length, "warning")}</Badge>}
          {strayKeywords > 0 && <Badge tone="warn">{plural(strayKeywords, "stray keyword")}</Badge>}
          <Badge>{plural(provisions, "provision")}</Badge>
        </div>
      </div>
    </li>
  );
}

export function StandardsScreen(): ReactNode {
  const router = useRouter();
  const standards = useQuery(useTRPC().standards.list.queryOptions());
  const [uploading, setUploading] = useState(false);
  return (
    <Page>
      <PageHeader
        title="Standards"
        description="The documents that projects are judged against, one entry for each revision."
        actions={
          <Button needs="operator" variant="primary" icon={Upload} onClick={() => setUploading(true)}>
            Upload a standard
          </Button>
        }
      />
      <Card className="overflow-hidden">
        <Loaded query={standards}>
          {(list) =>
            list.length > 0 ? (
              <LongList items={list} first={25}>
                {(standard) => <StandardRow key={links.standard(standard)} standard={standard} />}
              </LongList>
            ) : (
              <EmptyState icon={BookOpen} title="No standards yet">
                Upload an RFC, or any specification that says what an implementation must or shall do.
              </EmptyState>
            )
          }
        </Loaded>
      </Card>
      {uploading && (
        <UploadDialog
          onAdded={(added) => router.push(links.standard(added, { tab: "report" }))}
          onClose={() => setUploading(false)}
        />
      )}
    </Page>
  );
}
