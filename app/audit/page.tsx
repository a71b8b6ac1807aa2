import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuditScreen } from "@/components/audit/audit-screen";

export const metadata: Metadata = { title: "Audit" };

export default function AuditPage(): ReactNode {
  return <AuditScreen />;
}
