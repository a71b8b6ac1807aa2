"use client";

import { useMutation } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ComponentProps } from "react";
import { links } from "@/components/links";
import { useTRPC } from "@/components/trpc";
import type { Button } from "@/components/ui/button";
import { isUnfinished } from "@/server/runs/demonstrate/unfinished";
import type { RunDetail } from "@/server/runs/read-runs";

/** The button that runs a run again, and why that was refused. */
export function useRepeat(run: RunDetail): {
  button: ComponentProps<typeof Button>;
  error: { message: string } | null;
} {
  const router = useRouter();
  const { mutate, isPending, isSuccess, error } = useMutation(
    useTRPC().runs.repeat.mutationOptions({ onSuccess: (next) => router.push(links.run(next.id)) }),
  );
  return {
    button: {
      needs: "operator",
      icon: RotateCw,
      busy: isPending || isSuccess,
      onClick: () => mutate({ id: run.id }),
      children: isUnfinished(run) ? "Resume" : "Run again",
    },
    error,
  };
}
