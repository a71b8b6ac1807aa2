import { expect, it } from "vitest";
import { readAs } from "@/tests/support/documents";

const read = (text) => readAs("a.md", `## 1 All\n\n${text}`);
const forceOf = async (text) => (await read(text)).provisions.map(({ modality, negated }) => [modality, negated]);

it.each([
  "The window may not exceed 4096.",
  "A peer MAY NOT retry.",
  "A peer MAY not support it.",
  "A peer may never retry.",
  "A peer may no longer send once it has closed.",
  "A peer may, however, not retry.",
  "A peer may, under any load, not retry.",
  "A peer may under no circumstances retry.",
  "A peer may neither send nor retry.",
  "No frame may exceed 125 bytes.",
  "No frame that is masked may exceed 125 bytes.",
  "After a close, no further data MAY be sent.",
  "A group may not have nested groups.",
  "Since version 2 a name may not be empty.",
  "Neither peer may retry.",
  "None of A, B or C may be set.",
  "At no time may a peer retry.",
  "A peer should wait, and may not retry.",
  "Note that a name may not be empty.",
  "Some fields are short, and a name may not be empty.",
  "Frames that some peer relays may not be altered.",
  "| Field | Limit |\n| - | - |\n| Window | May not exceed 4096 |",
])("forbids: %s", async (text) => expect(await forceOf(text)).toEqual([["SHALL", true]]));

it.each([
  "A peer may only retry once.",
  "A peer MAY only retry once.",
  "A peer may only support version 3.",
  "Only a server may push.",
  "Only one of A, B, or C may be set.",
  "Only peers that have signed in may push.",
  "If it is busy, only the master may push.",
  "A token may be used only once.",
  "A peer may retry, but only once.",
  "A peer may push to a host that is idle only if it asked.",
  "A list may hold at most four entries.",
  "A name may be no longer than 63 bytes.",
  "There may be only one header.",
  "At most one flag may be set.",
])("sets a limit: %s", async (text) => expect(await forceOf(text)).toEqual([["SHALL", false]]));

it.each([
  "A peer may or may not retry.",
  "A peer MAY or MAY NOT retry.",
  "A peer may, or may not, retry.",
  "A peer may not only send but also receive.",
  "A peer may not be able to answer.",
  "The data may not have been received.",
  "Some peers may not answer.",
  "A peer may wait because its clock may not advance.",
  "A peer may choose not to answer.",
  "A peer MAY choose to answer only the last ping.",
  "A peer that reads only text MAY close.",
  "When only pings are left, a peer MAY wait.",
  "If it is idle and no frames remain, a peer may close.",
  "No padding is used, so a name may be odd.",
  "A peer may open a read-only view.",
  "A peer may close if it has only pings left.",
  "A peer may retry (but see the only exception below).",
  "A peer with no data may close.",
])("permits, or says what can happen: %s", async (text) => expect((await forceOf(text))[0][0]).toBe("MAY"));

it("takes no condition from the clause that sets the limit", async () => {
  const { provisions } = await read("A peer may retry only if it is idle.");
  expect(provisions).toMatchObject([{ label: "Requirement 1-1", condition: null }]);
});

it("leaves a lower-case prohibition among upper-case keywords to a reviewer, as it does a must", async () => {
  const { strayKeywords } = await read("It MUST go. It may not stop. It may rest.");
  expect(strayKeywords.map(({ keyword }) => keyword)).toEqual(["may not"]);
});

it("finds a prohibition in a row without an id", async () => {
  const { provisions } = await readAs(
    "a.csv",
    "Requirement,Owner\nA name may not be empty.,Al\nA name may be long.,Bo\n",
  );
  expect(provisions.map(({ modality }) => modality)).toEqual(["SHALL", "MAY"]);
});
