import { expect, it } from "vitest";
import { linesOf, readAs } from "@/tests/support/documents";

it("reads a W3C page without its navigation, whatever end tags it omits", async () => {
  const page = `<!doctype html><title>Frames</title><nav><a href="#a">What a peer MUST do</a></nav>
    <ul><li><a href="#a">2. What a peer MUST do</a></ul><script>// MUST</script>
    <h2><bdi class=secno>2. </bdi>Peers<a class=self-link href="#a">§</a></h2>
    <p>A peer <em class=rfc2119>must</em> <del>never </del>send:<ol type=a><li><p>a length<li><p>a sum</ol>`;
  expect(await linesOf("a.html", page)).toEqual(["Requirement 2-1|2|SHALL|A peer MUST send: a. a length; b. a sum"]);
  expect((await readAs("a.html", page)).strayKeywords).toEqual([]);
});

it("reads a Word export in its declared character set", async () => {
  const page = `<html><head><meta http-equiv=Content-Type content="text/html; charset=windows-1252"></head><body>
    <p class=MsoToc1>1 Peers MUST 3</p><h1>1<span>&nbsp;&nbsp;</span>Peers</h1><p>A \x93peer\x94 MUST send:</p>
    <p class=MsoListBullet><span>\xb7<span>&nbsp;&nbsp;</span></span>a length</p><p class=MsoListBullet>\xb7 a sum</p></body></html>`;
  expect(await linesOf("a.htm", Buffer.from(page, "latin1"))).toEqual([
    "Requirement 1-1|1|SHALL|A “peer” MUST send: a length; a sum",
  ]);
});

const TABLE = `<table><tr><th rowspan=2>Field<th colspan=2>Rule for<tr><th>client<th>server
<tr><td rowspan=2>Flags<td>MUST set<td>none<tr><td>none<td>MAY clear</table>`;
const ROWS = [
  "Requirement 1-1|1|SHALL|Field: Flags; Rule for client: MUST set; Rule for server: none",
  "Permission 1-1|1|MAY|Field: Flags; Rule for client: none; Rule for server: MAY clear",
];

it("repeats spanning cells, in HTML and inside Markdown", async () => {
  expect(await linesOf("a.html", `<h1>1 Bits</h1>${TABLE}`)).toEqual(ROWS);
  expect(await linesOf("a.md", `# 1 Bits\n\n${TABLE.replace("MAY", "\n\n**MAY**").replace("</t", "\n\n</t")}`)).toEqual(
    ROWS,
  );
});

it("keeps the surplus cells and the footnotes of Markdown", async () => {
  expect(await linesOf("a.md", "# 1 Bits\n\n| a |\n|-|\n| x | MUST be 0 |\n\n[^n]: A peer MAY log.")).toEqual([
    "Requirement 1-1|1|SHALL|a: x; MUST be 0",
    "Permission 1-1|1|MAY|A peer MAY log.",
  ]);
});

it("reads an older RFC as the plain text that it wraps", async () => {
  const page = `<pre><span class="h2"><a href="#section-1">1</a>.  Peers</span>\n\n   A peer MUST answer
   each <a href="#p">ping</a>.\n</pre><pre class="newpage">\n<span class="h2">2.  Logs</span>\n\n   A peer MAY log.\n</pre>`;
  expect(await linesOf("a.html", page)).toEqual([
    "Requirement 1-1|1|SHALL|A peer MUST answer each ping.",
    "Permission 2-1|2|MAY|A peer MAY log.",
  ]);
});

it.each([
  ["", /is empty/],
  ["<html><body><div><p>A peer MUST", /truncated: it ends inside <div>/],
  ["<div>".repeat(100_000), /more than 256 levels/],
  ["<ul><li>x".repeat(40), /more than 32 levels/],
  ["<table><tr><td colspan=999999999>a<td>b</table>", /million cells/],
])("refuses bad input %#", (page, message) => expect(readAs("a.html", page)).rejects.toThrow(message));
