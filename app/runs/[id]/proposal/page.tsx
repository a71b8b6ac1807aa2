import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ProposalScreen } from "@/components/proposal/proposal-screen";

export const metadata: Metadata = { title: "Proposal" };

export default async function ProposalPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <ProposalScreen key={id} id={id} />;
}
