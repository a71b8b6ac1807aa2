import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DiffScreen } from "@/components/standard/diff/diff-screen";

export const metadata: Metadata = { title: "Compare standards" };

export default function DiffPage(): ReactNode {
  return <DiffScreen />;
}
