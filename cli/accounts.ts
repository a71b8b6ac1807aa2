import { z } from "zod";
import { roleSchema } from "@/server/accounts/caller";
import { createToken, listTokens, revokeToken, type Token } from "@/server/accounts/tokens";
import { addUser, getUser, listUsers, removeUser, setPassword, setRole, unusedEmail } from "@/server/accounts/users";
import { localActor } from "@/server/audit/trail";
import { inform, print } from "./output";
import { readPassword } from "./password";

const optionsSchema = z.object({ json: z.boolean().optional() });

export async function addUserCommand(address: string, given: unknown): Promise<void> {
  const options = optionsSchema.extend({ role: roleSchema }).parse(given);
  const email = await unusedEmail(address);
  const user = await addUser({ email, role: options.role, password: await readPassword(email) }, localActor());
  print(options, user, () => `Added ${email}, with the ${user.role} role.`);
}

export async function listUsersCommand(given: unknown): Promise<void> {
  const users = await listUsers();
  const lines = users.map(({ email, role }) => `${role.padEnd(8)}  ${email}`);
  const none = 'There are no accounts. Make the first with "onus user add EMAIL --role admin".';
  print(optionsSchema.parse(given), users, () => lines.join("\n") || none);
}

export async function roleCommand(email: string, role: string, given: unknown): Promise<void> {
  const user = await setRole(email, roleSchema.parse(role), localActor());
  print(optionsSchema.parse(given), user, () => `${user.email} has the ${user.role} role.`);
}

export async function passwordCommand(address: string, given: unknown): Promise<void> {
  const { email } = await getUser(address);
  const user = await setPassword({ email, password: await readPassword(email) }, localActor());
  print(optionsSchema.parse(given), user, () => `${email} has a new password, and is signed out everywhere.`);
}

export async function removeUserCommand(email: string, given: unknown): Promise<void> {
  const user = await removeUser(email, localActor());
  print(optionsSchema.parse(given), user, () => `Removed ${user.email}, with its sessions and tokens.`);
}

export async function createTokenCommand(email: string, given: unknown): Promise<void> {
  const options = optionsSchema
    .extend({ name: z.string(), role: roleSchema.optional(), days: z.string().transform(Number).optional() })
    .parse(given);
  const made = await createToken({ ...options, email }, localActor());
  inform(`Token ${made.id} acts for ${made.email}, with the ${made.role} role. It will not be shown again.`);
  print(options, made, () => made.token);
}

function tokenLine({ id, role, email, name, expiresAt, lastUsedAt }: Token): string {
  const use = lastUsedAt ? `last used ${lastUsedAt.slice(0, 10)}` : "never used";
  return `${id}  ${role.padEnd(8)}  ${email}  ${name} (${use}${expiresAt ? `, good until ${expiresAt.slice(0, 10)}` : ""})`;
}

export async function listTokensCommand(email: string | undefined, given: unknown): Promise<void> {
  const tokens = await listTokens(email);
  print(optionsSchema.parse(given), tokens, () => tokens.map(tokenLine).join("\n") || "There are no tokens.");
}

export async function revokeTokenCommand(id: string, given: unknown): Promise<void> {
  const token = await revokeToken({ id }, localActor());
  print(optionsSchema.parse(given), token, () => `Revoked the token "${token.name}" of ${token.email}.`);
}
