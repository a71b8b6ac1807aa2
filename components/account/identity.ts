"use client";

import { createContext, useContext } from "react";
import { allows, type Role } from "@/server/platform/roles";

export interface Identity {
  actor: string;
  role: Role;
}

/** Null where the server has no accounts. */
export const IdentityContext = createContext<Identity | null>(null);

export function useIdentity(): Identity | null {
  return useContext(IdentityContext);
}

/** For what to offer. The server decides what is allowed. */
export function useMay(needed: Role): boolean {
  return allows(useIdentity()?.role ?? "admin", needed);
}
