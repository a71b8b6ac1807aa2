/** A fault in what the user gave. Its message names the cause and is safe to show. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    message: string,
    readonly code: "BAD_REQUEST" | "NOT_FOUND" | "CONFLICT" = "BAD_REQUEST",
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
