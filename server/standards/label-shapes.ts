import type { Modality } from "./document";
import { capitalise } from "./text";

/** The most force that each printed role allows. */
export const ROLE_FORCE: ReadonlyMap<string, Modality | null> = new Map([
  ["Rule", "SHALL"],
  ["Requirement", "SHALL"],
  ["Recommendation", "SHOULD"],
  ["Permission", "MAY"],
  ["Observation", null],
  ["Suggestion", null],
  ["Note", null],
  ["Example", null],
  ["Definition", null],
  ["Condition", null],
]);

// Pattern sources, for text that has been through `plainPunctuation`.
export const ROLE = [...ROLE_FORCE.keys()].flatMap((role) => [role, role.toUpperCase()]).join("|");
export const NUMBER = String.raw`(?:[A-Z][.-]?)?\d{1,9}(?:[.-]\d{1,9}){0,9}[a-z]?`;
export const CODE = String.raw`[A-Z][A-Z\d]{0,15}(?:[-_.][A-Z][A-Za-z\d]{0,15}){0,4}[-_.]?\d{1,9}(?:[.-]\d{1,9}){0,9}[a-z]?`;
/** OpenFastTrace's type, name and revision: req~name~1. */
export const TRACED_ID = String.raw`[A-Za-z]{1,20}~\p{L}[\p{L}\d_.-]{0,200}~\d{1,9}`;
export const TOKEN_END = String.raw`(?![\p{L}\d_]|[.-]\d)`;

export const PUBLISHERS = "RFC|BCP|STD|ISO|IEC|IEEE|ITU|FIPS|NIST|ANSI|ECMA|ETSI";
const TECHNICAL_NAME = new RegExp(
  `^(?:${PUBLISHERS}|UTF|UCS|SHA|MD|AES|DES|RSA|CRC|HMAC|TLS|SSL|HTTP|IPV|CVE|CWE|BASE|U)(?:$|[-_.])`,
  "i",
);
const REQUIREMENT_CODE = /(?:^|[-_.])(?:REQ|RQ|FR|NFR|SRS|RULE)(?:$|[-_.])/i;

/** What the labels of one series share: "mqtt" for MQTT-3.1.2-1, "rule" for Rule 4.2-1. */
export function seriesOf(label: string): string {
  return (/^\p{L}+(?:[-_.]\p{L}{2,})*/u.exec(label)?.[0] ?? "").toLowerCase();
}

/** UTF-8 and SHA-256 have the shape of a label. */
export function isTechnicalName(code: string): boolean {
  return TECHNICAL_NAME.test(seriesOf(code)) && !isPlainlyLabel(code);
}

/** A code that needs no other of its series to be taken for a label. */
export function isPlainlyLabel(code: string): boolean {
  return REQUIREMENT_CODE.test(seriesOf(code)) || /\p{L}-(?:\d+|[A-Z])(?:\.\d+)+-\d+$/u.test(code);
}

export function roleNamed(word: string): string | null {
  return ROLE_FORCE.has(capitalise(word)) ? capitalise(word) : null;
}
