import type { Checkout } from "@/server/runs/freshness";
import { citationsOf } from "../load-project";
import type { Project } from "../project";
import type { Matrix } from "./matrix";
import { matrixIn } from "./matrix-of";

/** One for each bound standard that could be loaded. */
export async function matricesIn(project: Project, checkout: Checkout): Promise<Matrix[]> {
  if (checkout.standards.length === 0) return [];
  const citations = await citationsOf(checkout);
  const matrices: Matrix[] = [];
  for (const standard of checkout.standards) matrices.push(await matrixIn(project, checkout, standard, citations));
  return matrices;
}
