import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { SignedIn } from "@/components/account/signed-in";
import { Shell } from "@/components/shell/shell";
import { THEME_COOKIE, themeSchema } from "@/components/shell/theme";
import { ApiProvider } from "@/components/trpc";
import { identify } from "@/server/accounts/caller";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Onus", template: "%s · Onus" },
  description: "Show that code meets a standard.",
  icons: "/icon.svg",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = themeSchema.parse((await cookies()).get(THEME_COOKIE)?.value);
  const caller = await identify(await headers());
  // Without a caller, this is the sign-in page.
  const page = caller ? <Shell theme={theme}>{children}</Shell> : children;
  return (
    <html lang="en" data-theme={theme} className={`${GeistSans.variable} ${GeistMono.variable}`}>
      <body>
        <ApiProvider>
          {caller?.credential ? <SignedIn initial={{ actor: caller.actor, role: caller.role }}>{page}</SignedIn> : page}
        </ApiProvider>
      </body>
    </html>
  );
}
