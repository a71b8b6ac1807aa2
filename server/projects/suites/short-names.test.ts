import { expect, it } from "vitest";
import { shortNames } from "./short-names";

it.each([
  [
    ["tests.test_up.TestClient > test_a", "tests.test_up.TestClient > test_b"],
    ["test_a", "test_b"],
  ],
  [
    ["tests.test_up.TestClient > test_a", "tests.test_up.TestServer > test_a"],
    ["TestClient > test_a", "TestServer > test_a"],
  ],
  [
    ["tests.one.Basics > test_a", "tests.two.Basics > test_a"],
    ["one.Basics > test_a", "two.Basics > test_a"],
  ],
  [
    ["test/send.test.js > works", "test/take.test.js > works"],
    ["send.test.js > works", "take.test.js > works"],
  ],
  [
    ["a.js > send > takes 1.5/2", "a.js > take > takes 1.5/2"],
    ["send > takes 1.5/2", "take > takes 1.5/2"],
  ],
  [
    ["sum", "C > sum", "C > sum"],
    ["sum", "C > sum"],
  ],
])("tells %j apart", (names, short) => {
  expect([...shortNames(names).values()]).toEqual(short);
});
