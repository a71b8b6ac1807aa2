import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CompareScreen } from "@/components/run/compare/compare-screen";

export const metadata: Metadata = { title: "Compare" };

export default function ComparePage(): ReactNode {
  return <CompareScreen />;
}
