import { describe, expect, it } from "vitest";
import { linesOf, readAs } from "@/tests/support/documents";

const rfc = (middle, back = "", doctype = "") =>
  `<?xml version="1.0"?>${doctype}<rfc number="1"><front><title>Frames</title></front><middle>${middle}</middle><back>${back}</back></rfc>`;
const saying = (text, entities) =>
  rfc(`<section title="A"><t>${text}</t></section>`, "", `<!DOCTYPE rfc [${entities}]>`);

describe("xml2rfc", () => {
  it("numbers the sections of version 2, and resolves its references, lists and tables", async () => {
    const source = rfc(
      `<section title="Frames"><t>A frame MUST obey <xref target="time"/> and <xref target="RFC768"/> and hold:
         <list style="letters"><t>a length</t><t>a sum</t></list></t>
         <section title="Timers" anchor="time"><t><list style="format REQ-%d:"><t>Timers run&nbsp;on.</t></list></t>
           <texttable><ttcol>Bit</ttcol><ttcol>Use</ttcol><c>0</c><c>MUST be set</c></texttable>
           <figure><artwork>A sample MUST be ignored.</artwork></figure></section></section>`,
      `<references title="References">&RFC768;</references><section title="More"><t>A peer MAY log.</t></section>`,
      `<!DOCTYPE rfc SYSTEM "rfc2629.dtd" [<!ENTITY RFC768 SYSTEM "reference.RFC.768.xml">]>`,
    );
    expect(await linesOf("a.xml", source)).toEqual([
      "Requirement 1-1|1|SHALL|A frame MUST obey Section 1.1 and [RFC768] and hold: a. a length; b. a sum",
      "REQ-1|1.1|SHALL|Timers run on.",
      "Requirement 1.1-2|1.1|SHALL|Bit: 0; Use: MUST be set",
      "Permission A-1|A|MAY|A peer MAY log.",
    ]);
    const document = await readAs("a.xml", source);
    expect(document).toMatchObject({ format: "xml2rfc", designation: "RFC 1" });
    expect(document.provisions[0].references[0]).toMatchObject({ kind: "section", section: "1.1" });
  });

  it("reads version 3, and keeps another document's section foreign", async () => {
    const { provisions } = await readAs(
      "a.xml",
      rfc(`<section numbered="false"><name>Foreword</name></section><section><name>Size</name>
        <t>It <bcp14>MUST</bcp14> be under 2<sup>16</sup>, per <xref target="RFC9" section="1"/>.<cref>Why?</cref></t></section>`),
    );
    expect(provisions).toMatchObject([
      { section: "1", text: "It MUST be under 2^16, per Section 1 of [RFC9].", references: [{ kind: "document" }] },
    ]);
  });
});

describe("XML", () => {
  it("expands declared entities, and honours a declared encoding", async () => {
    const source = saying("&who; MUST pay é.", `<!ENTITY a "A"><!ENTITY who "&a; p&#101;er">`);
    const bytes = Buffer.from(source.replace("?>", ' encoding="ISO-8859-1"?>'), "latin1");
    expect(await linesOf("a.xml", bytes)).toEqual(["Requirement 1-1|1|SHALL|A peer MUST pay é."]);
  });

  const bomb = Array.from({ length: 10 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`).join("");
  it.each([
    ["", /is empty/],
    ["<rfc><middle><t>A peer MUST", /truncated: it ends inside <t>/],
    ["<rfc><t></rfc></t>", /not well-formed XML, at line 1/],
    ["<catalog/>", /root element <catalog>/],
    [`<rfc>${"<t>".repeat(300)}`, /more than 256 levels/],
    [saying("&gone;", ""), /&gone; is not defined/],
    [saying("&part;", `<!ENTITY part SYSTEM "part.xml">`), /&part; names another file/],
    [saying("&e10;", `<!ENTITY e0 "ha">${bomb}`), /expands past the limit/],
    [saying("&loop;", `<!ENTITY loop "&loop;">`), /without bound/],
    [rfc(`<xi:include href="part.xml"/>`), /includes part.xml/],
  ])("refuses bad input %#", (source, message) => expect(readAs("a.xml", source)).rejects.toThrow(message));
});
