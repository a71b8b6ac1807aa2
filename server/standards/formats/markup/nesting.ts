import { InputError } from "@/server/platform/errors";
import { MAX_NESTING } from "@/server/standards/limits";

export function checkNesting(depth: number, fileName: string): void {
  if (depth > MAX_NESTING)
    throw new InputError(`${fileName} nests lists, quotations or markup more than ${MAX_NESTING} levels deep.`);
}
