import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ProjectScreen } from "@/components/project/project-screen";

export const metadata: Metadata = { title: "Project" };

export default async function ProjectPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <ProjectScreen id={(await params).id} />;
}
