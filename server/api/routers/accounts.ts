import { z } from "zod";
import { roleSchema, type Caller } from "@/server/accounts/caller";
import { assertAccountsOn, changeOwnPassword } from "@/server/accounts/sessions";
import { createToken, listTokens, revokeToken } from "@/server/accounts/tokens";
import { addUser, listUsers, removeUser, setPassword, setRole } from "@/server/accounts/users";
import { InputError } from "@/server/platform/errors";
import { adminProcedure, byId, router, viewerProcedure } from "./trpc";

const password = z.string().max(1000, "is too long");
const ofUser = z.object({ email: z.string().max(1000, "is too long") });

/** A token that has leaked must not be able to make itself a successor. */
const signedInProcedure = viewerProcedure.use(({ ctx: { credential }, next }) => {
  assertAccountsOn();
  if (credential?.kind !== "session") throw new InputError("A token cannot do this. Sign in.", "FORBIDDEN");
  return next({ ctx: { sessionId: credential.id } });
});

const signedInAdminProcedure = adminProcedure.concat(signedInProcedure);

/** An admin sees and revokes everybody's tokens. */
function ownerFor({ actor, role }: Caller): string | undefined {
  return role === "admin" ? undefined : actor;
}

export const accountRouter = router({
  me: viewerProcedure.query(({ ctx: { actor, role } }) => ({ actor, role })),
  changePassword: signedInProcedure
    .input(z.object({ current: password, password }))
    .mutation(({ input, ctx }) => changeOwnPassword({ ...input, email: ctx.actor, sessionId: ctx.sessionId })),
});

export const tokensRouter = router({
  list: signedInProcedure.query(({ ctx }) => listTokens(ownerFor(ctx))),
  create: signedInProcedure
    .input(z.object({ name: z.string(), role: roleSchema, days: z.number().optional() }))
    .mutation(({ input, ctx }) => createToken({ ...input, email: ctx.actor }, ctx.actor)),
  revoke: signedInProcedure
    .input(byId)
    .mutation(({ input, ctx }) => revokeToken({ id: input.id, owner: ownerFor(ctx) }, ctx.actor)),
});

export const usersRouter = router({
  list: signedInAdminProcedure.query(() => listUsers()),
  add: signedInAdminProcedure
    .input(ofUser.extend({ role: roleSchema, password }))
    .mutation(({ input, ctx }) => addUser(input, ctx.actor)),
  setRole: signedInAdminProcedure
    .input(ofUser.extend({ role: roleSchema }))
    .mutation(({ input, ctx }) => setRole(input.email, input.role, ctx.actor)),
  setPassword: signedInAdminProcedure
    .input(ofUser.extend({ password }))
    .mutation(({ input, ctx }) => setPassword(input, ctx.actor)),
  remove: signedInAdminProcedure.input(ofUser).mutation(({ input, ctx }) => removeUser(input.email, ctx.actor)),
});
