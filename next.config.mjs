/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // On loopback it saves nothing, and it holds live updates back.
  compress: false,
  // `npm run typecheck` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Only a standalone build reads the traces, and they are a quarter of a build's time.
  outputFileTracingExcludes: { "*": ["**/*"], "next-server": ["**/*"] },
  // A machine that builds once has no use for 350 MB of cache.
  webpack: (config) => (process.env.CI ? { ...config, cache: false } : config),
  serverExternalPackages: [
    ...["anthropic", "cerebras", "google", "groq", "openai", "openai-compatible"].map((name) => `@ai-sdk/${name}`),
    "@asciidoctor/core",
    "@libsql/client",
    "@prisma/adapter-libsql",
    "@prisma/adapter-pg",
    "pg",
    "@ast-grep/napi",
    ...["c", "cpp", "go", "java", "python", "rust"].map((language) => `@ast-grep/lang-${language}`),
    "better-auth",
    "execa",
    "pdfjs-dist",
    "proper-lockfile",
    "write-file-atomic",
  ],
};
