import { configSchema } from "@/server/projects/config/config";
import { resolveBindings } from "@/server/projects/config/resolve-bindings";
import { readStandard } from "@/server/standards/read-standard";
import { Standard } from "@/server/standards/standard";

const ports = Array.from(
  { length: 18 },
  (_, index) => `Rule 7-${index + 1}: Port ${index + 1} shall be flushed on reset.`,
);

export const FRAME_STANDARD = `# Frame Format

## 1 Introduction

Note 1-1: An implementer shall want to read the header first.

## 2 Header

### 2.1 Fields

Rule 2.1-1: The version field shall be 5.

Rule 2.1-2: The lanes field shall contain exactly three entries.

Permission 2.1-3: The comment field may be left out.

### 2.2 Checksum

Rule 2.2-1: A sender shall append the sum of the payload bytes.

## 3 Delivery

Rule 3-1: A receiver shall confirm every frame within the time set by Rule 4-1, as section 2 and RFC 768 explain.

## 4 Timers

Rule 4-1: A receiver shall restart its timer as Rule 5-1 lays down.

## 5 Restart

Rule 5-1: A node shall forget its peers on restart.

## 6 Options

| Id | Text |
| --- | --- |
| Rule 6-1 | An option shall start on a word boundary. |
| Recommendation 6-2 | An unknown option should be skipped. |

## 7 Ports

${ports.join("\n\n")}

## 8 Errata

Rule 8-1: A node shall obey Rule 12-4.

## 9 Twins

Rule 9-1: A node shall log each reset.

Rule 9-1: A node shall count each reset.
`;

export const standardFrom = async (markdown: string, id = "FRAME", revision = "1") =>
  new Standard(id, revision, await readStandard(Buffer.from(markdown), "standard.md"));

export const bindingsFor = (standards: Standard[], config: object = {}) =>
  resolveBindings(configSchema.parse(config), standards);

/** From 1000 rules on, it is too long to be read without a job. */
export const longStandard = (rules: number) =>
  `# Long\n\n## 1 All\n\n${Array.from({ length: rules }, (_, at) => `Rule 1-${at + 1}: Port ${at} shall be flushed on reset.\n\n`).join("")}`;
