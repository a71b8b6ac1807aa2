import { z } from "zod";
import { ROLES } from "@/server/platform/roles";

const role = z.enum(ROLES);
const user = { email: z.string() };
const token = { ...user, tokenId: z.string(), name: z.string() };

/** Changes to who may do what. They lie in the installation's chain, and hold no secret. */
export const accountEventSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("user.added"), ...user, role }),
  z.object({ kind: z.literal("user.removed"), ...user }),
  z.object({ kind: z.literal("role.set"), ...user, before: role, role }),
  z.object({ kind: z.literal("password.set"), ...user }),
  z.object({ kind: z.literal("token.created"), ...token, role }),
  z.object({ kind: z.literal("token.revoked"), ...token }),
]);
export type AccountEvent = z.infer<typeof accountEventSchema>;

export function accountSentence(event: AccountEvent): string {
  switch (event.kind) {
    case "user.added":
      return `The account ${event.email} was added, with the ${event.role} role.`;
    case "user.removed":
      return `The account ${event.email} was removed, with its sessions and tokens.`;
    case "role.set":
      return `The role of ${event.email} was changed from ${event.before} to ${event.role}.`;
    case "password.set":
      return `The password of ${event.email} was changed.`;
    case "token.created":
      return `The token "${event.name}" was made for ${event.email}, with the ${event.role} role.`;
    case "token.revoked":
      return `The token "${event.name}" of ${event.email} was revoked.`;
  }
}
