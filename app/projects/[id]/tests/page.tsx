import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TestsScreen } from "@/components/suite/tests-screen";

export const metadata: Metadata = { title: "Tests" };

export default async function TestsPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <TestsScreen projectId={(await params).id} />;
}
