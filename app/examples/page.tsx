import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ExamplesScreen } from "@/components/examples/examples-screen";

export const metadata: Metadata = { title: "Examples" };

export default function ExamplesPage(): ReactNode {
  return <ExamplesScreen />;
}
