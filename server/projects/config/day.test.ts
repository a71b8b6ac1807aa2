import { expect, it } from "vitest";
import { daySchema } from "./day";

it.each([
  "2027-06-30",
  " 2027/6/30 ",
  "2027-06-30T12:00:00Z",
  "30.06.2027",
  "30/06/2027",
  "6/30/2027",
  "30 June 2027",
  "Jun 30th, 2027",
  "30-JUN-2027",
])("reads %j", (text) => expect(daySchema.parse(text)).toBe("2027-06-30"));

it.each([
  ["01/02/2027", "day or month first"],
  ["2027-02-30", "is not a day"],
  ["30.06.27", "is not a day"],
  ["soon", "is not a day"],
])("refuses %j", (text, cause) => expect(daySchema.safeParse(text).error.issues[0].message).toContain(cause));
