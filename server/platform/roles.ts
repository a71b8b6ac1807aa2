/** Each may do all that the one before it may. */
export const ROLES = ["viewer", "operator", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const MIN_PASSWORD_LENGTH = 12;
export const MAX_PASSWORD_LENGTH = 128;

export function allows(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

export function lesserRole(a: Role, b: Role): Role {
  return allows(a, b) ? b : a;
}

export function roleRefusal(held: Role, needed: Role): string {
  return `This needs the ${needed} role, and yours is ${held}. Ask an admin.`;
}
