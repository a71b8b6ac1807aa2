import type { ReactNode } from "react";
import { Choice } from "@/components/ui/fields";
import { allows, ROLES, type Role } from "@/server/platform/roles";

export const ROLE_TERMS: Record<Role, { label: string; hint: string }> = {
  viewer: { label: "Viewer", hint: "Reads and downloads everything." },
  operator: { label: "Operator", hint: "Also starts runs, moves work and signs off." },
  admin: { label: "Admin", hint: "Also chooses the commands that this server runs." },
};

interface RoleFieldProps {
  value: Role;
  most?: Role;
  onChange: (role: Role) => void;
}

export function RoleField({ most = "admin", ...field }: RoleFieldProps): ReactNode {
  const options = ROLES.filter((role) => allows(most, role)).map((value) => ({ value, ...ROLE_TERMS[value] }));
  return <Choice label="Role" options={options} {...field} />;
}
