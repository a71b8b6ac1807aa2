import type { Metadata } from "next";
import type { ReactNode } from "react";
import { OpenScreen } from "@/components/audit/open/open-screen";

export const metadata: Metadata = { title: "Open an export" };

export default function OpenExportPage(): ReactNode {
  return <OpenScreen />;
}
