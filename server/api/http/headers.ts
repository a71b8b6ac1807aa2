import { randomBytes } from "node:crypto";
import { isEncrypted, type Exposure } from "@/server/platform/exposure";

const YEAR_SECONDS = 365 * 24 * 3600;

/** The server writes it into every request, over whatever the client sent. */
export const CLIENT_HEADER = "x-onus-client";

/** A new one for each request. Next.js finds the nonce in the request's copy, and marks its inline scripts with it. */
export function contentPolicy(dev: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${dev ? " 'unsafe-eval'" : ""}`,
    // The graph, the long lists and the dialogs are placed with inline styles.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'self'",
    "form-action 'self'",
    // A framed dashboard could be clicked into running a command.
    "frame-ancestors 'none'",
  ].join("; ");
}

export function securityHeaders(exposure: Exposure, policy: string): Map<string, string> {
  const headers = new Map([
    ["Content-Security-Policy", policy],
    ["X-Content-Type-Options", "nosniff"],
    ["X-Frame-Options", "DENY"],
    ["Referrer-Policy", "same-origin"],
    ["Cross-Origin-Resource-Policy", "same-origin"],
    ["Permissions-Policy", "camera=(), microphone=(), geolocation=()"],
  ]);
  if (isEncrypted(exposure)) {
    headers.set("Strict-Transport-Security", `max-age=${YEAR_SECONDS}`);
    // Over plain HTTP a browser ignores it, with a warning.
    headers.set("Cross-Origin-Opener-Policy", "same-origin");
  }
  return headers;
}
