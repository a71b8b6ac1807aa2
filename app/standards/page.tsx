import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StandardsScreen } from "@/components/standard/standards-screen";

export const metadata: Metadata = { title: "Standards" };

export default function StandardsPage(): ReactNode {
  return <StandardsScreen />;
}
