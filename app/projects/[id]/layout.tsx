import type { ReactNode } from "react";
import { ProjectFrame } from "@/components/project/project-frame";

interface LayoutProps {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

export default async function ProjectLayout({ params, children }: LayoutProps): Promise<ReactNode> {
  return <ProjectFrame id={(await params).id}>{children}</ProjectFrame>;
}
