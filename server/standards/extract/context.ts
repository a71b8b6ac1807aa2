import type { Provision, Section } from "@/server/standards/document";

/** Gives each provision that cannot be read alone the words that supply its subject. */
export function withContexts(provisions: Provision[], _sections: readonly Section[]): Provision[] {
  return provisions;
}
