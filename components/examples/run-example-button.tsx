"use client";

import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { links } from "@/components/links";
import { useTRPC, type Inputs } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";

type Props = ComponentProps<typeof Button> & { example: Inputs["examples"]["run"] };

/** Belongs in a wrapping row, where a refusal takes a line of its own. */
export function RunExampleButton({ example, ...button }: Props): ReactNode {
  const router = useRouter();
  const run = useMutation(
    useTRPC().examples.run.mutationOptions({ onSuccess: ({ id }) => router.push(links.run(id)) }),
  );
  return (
    <>
      <Button
        needs="operator"
        icon={Play}
        busy={run.isPending || run.isSuccess}
        onClick={() => run.mutate(example)}
        {...button}
      />
      <ErrorNotice error={run.error} className="order-last w-full" />
    </>
  );
}
