/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // On loopback it saves nothing, and it holds live updates back.
  compress: false,
  // `npm run typecheck` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: [
    "@libsql/client",
    "@prisma/adapter-libsql",
    "@prisma/adapter-pg",
    "pg",
    "pg-boss",
    "@ast-grep/napi",
    ...["c", "cpp", "go", "java", "python", "rust"].map((language) => `@ast-grep/lang-${language}`),
    "better-auth",
    "execa",
    "pdfjs-dist",
    "proper-lockfile",
    "write-file-atomic",
  ],
};
