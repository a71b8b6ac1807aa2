import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ProvisionScreen } from "@/components/provision/provision-screen";

export const metadata: Metadata = { title: "Provision" };

export default async function ProvisionPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <ProvisionScreen projectId={(await params).id} />;
}
