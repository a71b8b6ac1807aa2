import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NewRunScreen } from "@/components/new-run/new-run-screen";

export const metadata: Metadata = { title: "New run" };

export default async function NewRunPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <NewRunScreen projectId={(await params).id} />;
}
