import type { Metadata } from "next";
import type { ReactNode } from "react";
import { MatrixScreen } from "@/components/matrix/matrix-screen";

export const metadata: Metadata = { title: "Matrix" };

export default async function MatrixPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <MatrixScreen projectId={(await params).id} />;
}
