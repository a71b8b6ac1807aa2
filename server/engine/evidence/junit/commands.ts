import { npmScripts, pytestCommand, readIfPresent } from "../probe-commands";

/** A command that runs a project's tests and writes JUnit XML. */
export interface SuiteCommand {
  runner: string;
  command: string;
  /** A file, a folder or a glob. */
  report: string;
}

/** At the root, since some runners do not make a report's folder. */
const REPORT = "junit.xml";

/** Where Jest and vitest put their JSON report, which says what their XML leaves out. */
export function detailsOf(report: string): string {
  return `${report}.json`;
}

const SCRIPT_RUNNERS = [
  {
    runner: "vitest",
    flags: `--run --reporter=default --reporter=junit --reporter=json --outputFile.junit=${REPORT} --outputFile.json=${detailsOf(REPORT)}`,
  },
  // Mocha's report does not show a retry.
  { runner: "mocha", flags: `--retries 0 --reporter xunit --reporter-option output=${REPORT}` },
  {
    runner: "jest",
    variables: "JEST_JUNIT_CLASSNAME='{filepath}' JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true ",
    flags: `--reporters=default --reporters=jest-junit --json --outputFile=${detailsOf(REPORT)}`,
  },
];
const NODE_FLAGS = `--test-reporter=junit --test-reporter-destination=${REPORT}`;

function javascript(root: string, files: readonly string[]): SuiteCommand[] {
  const script = npmScripts(root).test ?? "";
  const steps = script.split(/&&|;/).map((step) => step.trim());
  const manifest = readIfPresent(root, "package.json");
  const installed = SCRIPT_RUNNERS.flatMap(({ runner, variables = "", flags }) => {
    const step = steps.find((each) => new RegExp(`(^|\\s)${runner}(\\s|$)`).test(each));
    if (!step && !manifest.includes(`"${runner}"`)) return [];
    // npm hands its arguments to a script's last step.
    const start = step === steps.at(-1) ? "npm test --" : `npx ${runner}`;
    return [{ runner, command: `${variables}${start} ${flags}`, report: REPORT }];
  });
  const nodeStep = steps.find((step) => /\b(node|tsx)\b.*\s--test(\s|$)/.test(step));
  const hasTests = files.some((path) => /(^|\/)test\/.*\.[cm]?js$|[._-]test\.[cm]?js$/.test(path));
  if (!nodeStep && (installed.length > 0 || !hasTests)) return installed;
  // Node takes whatever follows the first file for a file, so the flags cannot be appended.
  const command = (nodeStep ?? "node --test")
    .replace(/\s--test-reporter(-destination)?[= ]\S+/g, "")
    .replace(/\s--test(?=\s|$)/, ` --test ${NODE_FLAGS}`)
    .replace(/^tsx /, "npx tsx ");
  return [{ runner: "node --test", command, report: REPORT }, ...installed];
}

function pytest(root: string, files: readonly string[]): SuiteCommand[] {
  const start = pytestCommand(root, files);
  const flags = `-rfER --continue-on-collection-errors --junitxml=${REPORT}`;
  return start ? [{ runner: "pytest", command: `${start} ${flags}`, report: REPORT }] : [];
}

/** nextest has no flag for a report, only a setting. */
const NEXTEST = [
  "mkdir -p target",
  `echo 'profile.default.junit.path = "${REPORT}"' > target/junit.toml`,
  'cargo nextest run --no-fail-fast --tool-config-file "onus:$PWD/target/junit.toml"',
].join(" && ");

function byManifest(files: readonly string[]): SuiteCommand[] {
  const has = (...names: string[]): boolean => names.some((name) => files.includes(name));
  return [
    has("go.mod") && { runner: "gotestsum", command: `gotestsum --junitfile ${REPORT} -- ./...`, report: REPORT },
    has("Cargo.toml") && { runner: "nextest", command: NEXTEST, report: `target/nextest/default/${REPORT}` },
    has("pom.xml") && {
      runner: "Surefire",
      command: `${has("mvnw") ? "./mvnw" : "mvn"} -B test -Dmaven.test.failure.ignore`,
      report: "**/target/surefire-reports/TEST-*.xml",
    },
    has("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts") && {
      runner: "Gradle",
      command: `${has("gradlew") ? "./gradlew" : "gradle"} cleanTest test --continue --no-build-cache`,
      report: "**/build/test-results/test/TEST-*.xml",
    },
  ].filter((offer) => offer !== false);
}

/** One for each test runner that the project shows signs of. */
export function suiteCommandsFor(root: string, files: readonly string[]): SuiteCommand[] {
  return [...javascript(root, files), ...pytest(root, files), ...byManifest(files)];
}
