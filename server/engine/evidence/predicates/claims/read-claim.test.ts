import { describe, expect, it } from "vitest";
import { predicateOf, showRequirement } from "./claim";
import { readClaim } from "./read-claim";

describe("a statement that is read", () => {
  it.each([
    ["shall be 3", "VALUE_EQUALS 3"],
    ["MUST be set to 0x0D", "VALUE_EQUALS 13"],
    ["SHOULD have a value of 0b101", "VALUE_EQUALS 5"],
    ["must always be equal to twenty-four", "VALUE_EQUALS 24"],
    ["shall be four (4)", "VALUE_EQUALS 4"],
    ["shall equal `-1`", "VALUE_EQUALS -1"],
    ["MUST be “https”", 'VALUE_EQUALS "https"'],
    ["MUST be `true`", "VALUE_EQUALS true"],
    ["MUST NOT exceed 65,535", "AT_MOST at most 65535"],
    ["MUST NOT be greater than 2^16 - 1", "AT_MOST at most 65535"],
    ["may not exceed 4096", "AT_MOST at most 4096"],
    ["may only be 3", "VALUE_EQUALS 3"],
    ["MUST be 125 bytes or less", "AT_MOST at most 125"],
    ["shall be less than 8", "AT_MOST at most 7"],
    ["shall be less than or equal to 8", "AT_MOST at most 8"],
    ["shall contain no more than two entries", "AT_MOST at most 2"],
    ["shall be at least one thousand", "AT_LEAST at least 1000"],
    ["shall not be less than 2", "AT_LEAST at least 2"],
    ["shall exceed 2", "AT_LEAST at least 3"],
    ["shall be between 1 and 5, inclusive", "RANGE from 1 to 5"],
    ["shall be in the range 1 to 5", "RANGE from 1 to 5"],
    ["shall be one of 1, 2, or 4", "ONE_OF one of 1, 2, 4"],
    ["shall be either 1 or 2", "ONE_OF one of 1, 2"],
    ["shall be non-zero", "NOT_EQUALS not 0"],
    ["MUST NOT be 1 or 2", "NOT_EQUALS none of 1, 2"],
    ["shall contain exactly four entries", "EXACT_COUNT 4"],
    ["shall be 2 when flag X is set", "CONDITIONAL_VALUE 2"],
  ])("The size field %s.", (words, expected) => {
    const claim = readClaim(`The size field ${words}.`);
    expect(`${predicateOf(claim)} ${showRequirement(claim.requirement)}`).toBe(expected);
  });

  it.each([
    "The max size field shall be 3.",
    "The value of the `maxSize` parameter shall be 3.",
    'The "Max-Size" field MUST be 3',
    "MAX_SIZE shall be 3.",
    "A sender MUST set the Max Size field to 3.",
    "The number of entries in the max size list shall be 3.",
  ])("names its subject: %s", (statement) => {
    expect(readClaim(statement)).toMatchObject({ subject: ["max", "size"], described: false });
  });

  it.each([
    ["If the ACK bit is set, then the mode shall be 2.", true],
    ["The mode shall be 2 when the ACK bit is clear.", false],
    ["The mode shall be 2 if the ACK bit is not set.", false],
    ["The mode shall be 2, unless the ACK bit is set to 0.", true],
  ])("reads its condition: %s", (statement, set) => {
    expect(readClaim(statement).condition).toEqual({ names: [["bit", "ack"], ["ack", "bit"], ["ack"]], set });
  });
});

it.each([
  "The keys field shall contain exactly two entries, each of them nonzero.",
  "The version field shall be 3 and shall come first.",
  "The version field shall be 3. It is big-endian.",
  "The version field shall be 3 in a response.",
  "The version field shall be 3 or absent.",
  "The version and mode fields shall be 3.",
  "No version field shall be 3.",
  "Only the version field shall be 3.",
  "For a response, the version field shall be 3.",
  "The version field may be 3.",
  "The version field shall be 010.",
  "The version field shall be 3.5.",
  "The version field shall be four (5).",
  "The version field shall be one of 100,200 or 3.",
  "The version field shall be 1, 2 and 3.",
  "The version field shall be `CURRENT`.",
  "The version field shall be 3 furlongs.",
  "The version field shall contain 3 bytes.",
  "The version field shall not be between 1 and 3.",
  "The mode field shall be 2 if and only if flag X is set.",
  "The mode field shall be 2 only when flag X is set.",
  "The mode field shall be 2 when flag X is set, and 1 otherwise.",
  "The mode field shall be 2 when flag X is set and flag Y is clear.",
  "The mode field shall be 2 when flag X or Y is set.",
  "The mode field shall be 2 when the length is 1.",
  "When flag X is set, the mode field shall be 2 unless flag Y is set.",
])("declines: %s", (statement) => {
  expect(readClaim(statement)).toBeNull();
});
