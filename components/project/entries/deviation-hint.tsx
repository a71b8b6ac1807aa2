import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

/** For the forms that can declare something not applicable. */
export function DeviationHint(): ReactNode {
  return (
    <Notice>
      If a provision applies and is not met yet, record a deviation instead. Open its row in the matrix to do that.
    </Notice>
  );
}
