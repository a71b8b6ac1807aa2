import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StandardScreen } from "@/components/standard/standard-screen";

export const metadata: Metadata = { title: "Standard" };

export default function StandardPage(): ReactNode {
  return <StandardScreen />;
}
