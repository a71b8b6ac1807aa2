import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RunScreen } from "@/components/run/run-screen";

export const metadata: Metadata = { title: "Run" };

export default async function RunPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <RunScreen key={id} id={id} />;
}
