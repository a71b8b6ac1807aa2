import { InputError } from "@/server/base/errors";

const STATUS: Record<InputError["code"], number> = { BAD_REQUEST: 400, NOT_FOUND: 404, CONFLICT: 409 };

/** The answer to bad input. Any other error is thrown again. */
export function refusal(error: unknown): Response {
  if (!(error instanceof InputError)) throw error;
  return new Response(error.message, { status: STATUS[error.code] });
}
