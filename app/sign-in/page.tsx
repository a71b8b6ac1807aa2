import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignInScreen } from "@/components/account/sign-in-screen";
import { identify } from "@/server/accounts/caller";
import { ownPage } from "@/server/api/http/page-gate";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: string | string[] }>;
}): Promise<ReactNode> {
  const next = ownPage(String((await searchParams).next ?? "/"));
  if (await identify(await headers())) redirect(next);
  return <SignInScreen next={next} />;
}
