import { expect, it } from "vitest";
import { splitDiff } from "./split-diff";

const DIFF = `diff --git a/my notes.md b/my notes.md
index 1111111..2222222 100644
--- a/my notes.md\t
+++ b/my notes.md\t
@@ -1 +1,2 @@
-old
+diff --git a/x b/x
+GIT binary patch
diff --git "a/caf\\303\\251.png" "b/caf\\303\\251.png"
new file mode 100644
index 0000000..3333333
GIT binary patch
literal 1
IcmZPo000310RR91

diff --git a/run.sh b/run.sh
old mode 100644
new mode 100755
diff --git a/empty b/empty
deleted file mode 100644
index e69de29..0000000
`;

it("gives each file its true path, and words for what has no lines", () => {
  expect(splitDiff(DIFF)).toMatchObject([
    { path: "my notes.md", kind: "modified", remark: null, insertions: 2, deletions: 1 },
    { path: "café.png", kind: "added", remark: expect.stringContaining("binary"), hunks: [] },
    { path: "run.sh", kind: "modified", remark: "Its mode changes from 100644 to 100755." },
    { path: "empty", kind: "deleted", remark: "An empty file." },
  ]);
});
