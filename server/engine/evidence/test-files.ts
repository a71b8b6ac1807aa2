const TEST_FOLDER = /(^|\/)(tests?|__tests__|__mocks__|__snapshots__|specs?|e2e|testdata|unit_?tests?|fixtures)\//i;
const TEST_NAME =
  /(^|[._-])(tests?|spec|unittest)\.[^/]+$|^test[_-]|^conftest\.py$|[a-z0-9](Tests?|IT)\.(java|kt|cs|cpp|cc)$/;

/** Whether a project-relative path is a test, or a test's data, by the conventions of the common runners. */
export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path.slice(path.lastIndexOf("/") + 1));
}
