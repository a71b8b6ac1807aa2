// Taken at load, before Next.js sets NODE_ENV for the whole process.
const inherited = { ...process.env };

/** Onus's own settings, and what would point git or npm at another checkout than the one a child runs in. */
const NOT_FOR_CHILDREN =
  /^(ONUS_|DATABASE_URL$|npm_(package|lifecycle|command|config_(local_)?prefix)|INIT_CWD$|(OLD)?PWD$|__NEXT|GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$)/;

/** A local server's placeholder, such as "none", turns up by chance inside other values. */
const SHORTEST_REAL_KEY = 8;

function holdsModelKey(value: string): boolean {
  return [inherited.ONUS_MODEL_KEY, process.env.ONUS_MODEL_KEY].some((given) => {
    const key = given?.trim();
    return key && (key.length < SHORTEST_REAL_KEY ? value.trim() === key : value.includes(key));
  });
}

export function childEnvironment(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(inherited).flatMap(([name, value]) =>
      value === undefined || NOT_FOR_CHILDREN.test(name) || holdsModelKey(value) ? [] : [[name, value]],
    ),
  );
}
