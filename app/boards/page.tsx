import type { Metadata } from "next";
import type { ReactNode } from "react";
import { BoardsScreen } from "@/components/board/boards-screen";

export const metadata: Metadata = { title: "Boards" };

export default function BoardsPage(): ReactNode {
  return <BoardsScreen />;
}
