import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RunsCard } from "@/components/run-list/runs-screen";

export const metadata: Metadata = { title: "Runs" };

export default async function ProjectRunsPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <RunsCard projectId={(await params).id} />;
}
