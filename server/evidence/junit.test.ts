import { describe, expect, it } from "vitest";
import { judgeCases, readJunit } from "./junit";

const cases = readJunit(`<?xml version="1.0"?><testsuites><testsuite name="outer"><testsuite name="inner">
  <testcase classname="a" name="twice"/><testcase classname="b" name="twice"><failure>a &lt; b</failure></testcase>
  <testcase name="size[1]"/><testcase name="size[2]"><skipped/></testcase><testcase name="sizeable"><failure/></testcase>
  <testcase name="x &amp; y"><system-out>failure</system-out></testcase><testcase name="setup"><error/></testcase>
</testsuite></testsuite></testsuites>`);

describe("named test cases", () => {
  it.each([
    [["x & y"], "PASSED"],
    [["a.twice", "size[1]"], "PASSED"],
    [["twice"], "FAILED"],
    [["size"], "NOT_RUN"],
    [["x & y", "absent"], "NOT_RUN"],
    [["setup"], "ERROR"],
  ])("%j give %s", (names, outcome) => {
    expect(judgeCases(cases, names).outcome).toBe(outcome);
  });

  it("are not taken from a report that is cut off", () => {
    expect(readJunit('<testsuite><testcase name="a"/><testcase name="a">')).toBeNull();
  });
});
