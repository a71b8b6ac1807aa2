// Taken at load, before Next.js sets NODE_ENV for the whole process.
const inherited = { ...process.env };

/** Onus's own settings, and what would point git or npm at another checkout than the one a child runs in. */
const NOT_FOR_CHILDREN =
  /^(ONUS_|DATABASE_URL$|npm_(package|lifecycle|command|config_(local_)?prefix)|INIT_CWD$|(OLD)?PWD$|__NEXT|GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$)/;

export function childEnvironment(): Record<string, string> {
  const kept = Object.entries(inherited).filter(([name]) => !NOT_FOR_CHILDREN.test(name));
  return Object.fromEntries(kept.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])));
}
