import type { Case } from "./draft";
import type { Workbench } from "./workbench";

export async function hintsFor(bench: Workbench): Promise<(each: Case) => string[]> {
  return ({ remark }) => (remark ? [remark] : []);
}
