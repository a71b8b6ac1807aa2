import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SummaryScreen } from "@/components/project/summary/summary-screen";

export const metadata: Metadata = { title: "Project" };

export default async function SummaryPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <SummaryScreen projectId={(await params).id} />;
}
