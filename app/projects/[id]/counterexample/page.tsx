import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CounterexampleScreen } from "@/components/counterexample/editor/counterexample-screen";

export const metadata: Metadata = { title: "Counterexample" };

export default async function CounterexamplePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <CounterexampleScreen projectId={(await params).id} />;
}
