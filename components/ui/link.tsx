import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Every page is rendered on demand, so to prefetch one only makes the server render it twice. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
