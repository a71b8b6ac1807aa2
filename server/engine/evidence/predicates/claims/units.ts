/** For each unit, the words that may name it, in a statement or at the end of a symbol. */
const UNITS: Record<string, readonly string[]> = {
  bits: ["bits", "bit"],
  bytes: ["bytes", "byte", "octets", "octet"],
  characters: ["characters", "character", "chars"],
  nanoseconds: ["nanoseconds", "nanosecond", "nanos", "nsec", "ns"],
  microseconds: ["microseconds", "microsecond", "micros", "usec", "us"],
  milliseconds: ["milliseconds", "millisecond", "millis", "msec", "ms"],
  seconds: ["seconds", "second", "secs", "sec", "s"],
  minutes: ["minutes", "minute", "mins"],
  hours: ["hours", "hour"],
  days: ["days", "day"],
  hertz: ["hertz", "hz"],
  percent: ["percent", "pct"],
};

export const UNIT_WORDS: readonly string[] = Object.values(UNITS).flat();

export function unitNamed(word: string): string | null {
  return Object.keys(UNITS).find((unit) => UNITS[unit]?.includes(word)) ?? null;
}
