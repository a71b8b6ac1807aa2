// The Nodes that Onus runs on, from `engines` in package.json. It is read before anything is installed.
import { readFileSync } from "node:fs";

const { engines } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

/** Each part of the range is `^major.minor` or `>=major`. */
const spans = engines.node.split("||").map((part) => {
  const [major, minor = 0] = part.match(/\d+/g).map(Number);
  return { major, minor, isOpen: part.includes(">=") };
});

export function isSupported(version) {
  const [major, minor] = version.split(".").map(Number);
  return spans.some((span) => (major === span.major ? minor >= span.minor : span.isOpen && major > span.major));
}

export const SUPPORTED = spans
  .map(({ major, minor, isOpen }) => (isOpen ? `or ${major} and later` : `${major} (from ${major}.${minor})`))
  .join(", ");

export function requireNode() {
  if (isSupported(process.versions.node)) return;
  console.error(`Onus needs Node ${SUPPORTED}. This is ${process.versions.node}.`);
  process.exit(2);
}
