import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ProjectSettingsScreen } from "@/components/project/settings-screen";

export const metadata: Metadata = { title: "Project settings" };

export default async function ProjectSettingsPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <ProjectSettingsScreen projectId={(await params).id} />;
}
