export const HTTP_STATUS = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  TOO_MANY_REQUESTS: 429,
};

/** A fault in what the user gave. Its message names the cause and is safe to show. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    message: string,
    readonly code: keyof typeof HTTP_STATUS = "BAD_REQUEST",
  ) {
    super(message);
  }
}

/** Such as "ENOENT". Empty for an error that has none. */
export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What `attempt` gives, or `fallback` if it throws. For where the cause makes no difference. */
export function orElse<T, const F>(attempt: () => T, fallback: F): T | F {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

/** A handler for `catch` that takes one class of error, and lets any other go on. */
export function caught<E, T>(kind: new (...given: never[]) => E, handle: (error: E) => T): (error: unknown) => T {
  return (error) => {
    if (error instanceof kind) return handle(error);
    throw error;
  };
}
