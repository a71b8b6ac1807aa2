import type { Metadata } from "next";
import type { ReactNode } from "react";
import { BoardScreen } from "@/components/board/board-screen";

export const metadata: Metadata = { title: "Board" };

export default async function BoardPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <BoardScreen projectId={(await params).id} />;
}
