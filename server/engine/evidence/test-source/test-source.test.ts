import { describe, expect, it } from "vitest";
import { declarationsIn } from "./declarations";
import { locateTests } from "./locate-tests";

const FILES = {
  "tests/test_pump.py": `import pytest
# Über limits
@pytest.mark.parametrize("n", [1, 2])
def test_masks(n):
    def test_inner(): pass
    # the end of the body

class TestPump:
    # first
    def test_masks(self):
        assert 1
    # second
    async def test_flow(self):
        assert 2
`,
  "tests/other/test_pump.py": "def test_masks(): pass\n",
  "go.mod": "module example.com/go-pump/v2\n",
  "pump_test.go": `package pump

// TestX says so.
func TestX(t *testing.T) {
	t.Run("a b", func(t *testing.T) {
		t.Run("c", func(t *testing.T) {})
	})
	t.Run(each.name, func(t *testing.T) {
		t.Run("c", func(t *testing.T) {})
	})
}
func Testify() {}
`,
  "sub/pump_test.go": "package sub\nfunc TestX(t *testing.T) {}\n",
  "src/pump.test.ts": `describe("pump", () => {
  /* why
   */
  it("masks", () => {
    server.on("close", () => {});
  });
  it.each([1])("takes %d", () => {});
});
test("masks", () => {});
`,
  "crates/a/Cargo.toml": '[package]\nname = "pump-core"\n',
  "crates/a/src/frame/mod.rs": `fn masks() {}
#[cfg(test)]
mod tests {
    /// Doc.
    #[tokio::test]
    #[ignore]

    async fn masks() {
    }
}
`,
  "crates/a/tests/wire.rs": "#[rstest]\nfn masks() {}\n",
  "src/test/java/org/x/PumpTest.java": `class PumpTest {
  /** Doc. */
  @ParameterizedTest
  void masks(int n) {
  }
  void helper() {}
  @Nested class Inner {
    @Test void masks() {}
  }
}
`,
  "t/pump.cc": `// Größe
TEST_F(Pump, Masks) {
  EXPECT_TRUE(test_it(1));
}
TEST(Valve, Masks) {}
TEST_CASE("a pump (any)", "[tag]") {
  SECTION("idle") {}
}
`,
  "t/pump.c": "static void\ntest_flow(void) {\n}\nSTART_TEST(test_idle)\n{\n}\nEND_TEST\n",
};

const sources = (change = (text) => text) =>
  Object.entries(FILES).map(([path, text]) => ({ path, text: change(text) }));
const declared = async (path) =>
  (await declarationsIn(path, FILES[path])).map(
    ({ scopes, name, line, endLine }) => `${[...scopes, name].join("|")} ${line}-${endLine}`,
  );

describe("declarationsIn", () => {
  it.each([
    ["tests/test_pump.py", ["test_masks 2-6", "TestPump|test_masks 9-11", "TestPump|test_flow 12-14"]],
    ["pump_test.go", ["TestX 3-11", "TestX|a_b 5-7", "TestX|a_b|c 6-6"]],
    ["src/pump.test.ts", ["pump|masks 2-6", "pump|takes \0 7-7", "masks 9-9"]],
    ["crates/a/src/frame/mod.rs", ["tests|masks 4-9"]],
    ["src/test/java/org/x/PumpTest.java", ["PumpTest|masks 2-5", "PumpTest|Inner|masks 8-8"]],
    ["t/pump.cc", ["Pump|Masks 1-4", "Valve|Masks 5-5", "a pump (any) 6-8"]],
    ["t/pump.c", ["test_flow 1-3", "test_idle 4-7"]],
  ])("reads %s", async (path, expected) => {
    expect(await declared(path)).toEqual(expected);
  });
});

describe("locateTests", () => {
  const WHERE = {
    "tests.test_pump > test_masks[1]": "tests/test_pump.py:2",
    "tests.test_pump.TestPump > test_masks": "tests/test_pump.py:9",
    "other.test_pump > test_masks": "tests/other/test_pump.py:1",
    "example.com/go-pump/v2 > TestX/a_b/c": "pump_test.go:6",
    "example.com/go-pump/v2 > TestX/row_1/c": "pump_test.go:3",
    "example.com/go-pump/v2/sub > TestX": "sub/pump_test.go:2",
    "src/pump.test.ts > pump > masks": "src/pump.test.ts:2",
    "pump masks": "src/pump.test.ts:2",
    "masks > pump masks": "src/pump.test.ts:2",
    "pump > takes 1": "src/pump.test.ts:7",
    "pump-core > frame::tests::masks": "crates/a/src/frame/mod.rs:4",
    "pump-core::wire > masks::case_1": "crates/a/tests/wire.rs:1",
    "org.x.PumpTest > masks(int)[1]": "src/test/java/org/x/PumpTest.java:2",
    "org.x.PumpTest$Inner > masks()": "src/test/java/org/x/PumpTest.java:8",
    "Sizes/Pump > Masks/0": "t/pump.cc:1",
    "source:tests/test_pump.py > TestPump > test_flow": "tests/test_pump.py:12",
    "Valve.Masks": "t/pump.cc:5",
    "t.global > a pump (any)/idle": "t/pump.cc:6",
  };

  it.each([
    ["as written", undefined],
    ["with a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ])("finds each runner's names in files %s", async (_, change) => {
    const found = await locateTests(Object.keys(WHERE), sources(change));
    expect(Object.fromEntries([...found].map(([name, { file, line }]) => [name, `${file}:${line}`]))).toEqual(WHERE);
  });

  it("gives nothing in place of a namesake", async () => {
    const names = [
      "test_masks",
      "test_pump > test_masks",
      "tests.test_valve > test_masks",
      "tests.test_pump.TestValve > test_flow",
      "example.com/go-pump/v2/gone > TestX",
      "src/valve.test.ts > masks",
      "valve > masks",
      "other-crate > frame::tests::masks",
      "org.y.PumpTest > masks",
      "Tank > Masks",
    ];
    expect([...(await locateTests(names, sources())).keys()]).toEqual([]);
  });
});
