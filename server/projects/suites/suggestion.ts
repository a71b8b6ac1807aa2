/** Advice that a test is about a provision. It binds nothing until a person accepts it. */
export interface Suggestion {
  instanceId: string;
  /** The test's full name. */
  test: string;
  source: "label" | "annotation" | "wording";
  why: string;
}
