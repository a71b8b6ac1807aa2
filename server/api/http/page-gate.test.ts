import { expect, it } from "vitest";
import { ownPage } from "./page-gate";

it("goes back to a page of this server after signing in, and nowhere else", () => {
  expect(ownPage("/runs/1?tab=audit")).toBe("/runs/1?tab=audit");
  for (const next of ["https://other.example/a", "//other.example", "/\\other.example", "/.//other.example", "http://"])
    expect(ownPage(next)).toBe("/");
});
