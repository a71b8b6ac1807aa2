import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ProjectsScreen } from "@/components/project/projects-screen";

export const metadata: Metadata = { title: "Projects" };

export default function ProjectsPage(): ReactNode {
  return <ProjectsScreen />;
}
