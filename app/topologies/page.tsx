import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TopologiesScreen } from "@/components/topologies/topologies-screen";

export const metadata: Metadata = { title: "Topologies" };

export default function TopologiesPage(): ReactNode {
  return <TopologiesScreen />;
}
