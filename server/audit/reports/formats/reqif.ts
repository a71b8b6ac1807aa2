import { sha256 } from "@/server/platform/digest";
import { COLUMNS, summaryOf, type Report, type Row } from "../report";
import { markup, xmlDocument, type Markup } from "./markup";

/** The names by which tools know a requirement's id and text. */
const STANDARD_NAMES: Record<string, string> = { ID: "ReqIF.ForeignID", Requirement: "ReqIF.Text" };
const ATTRIBUTES = COLUMNS.map(({ name, of }) => ({
  id: `onus-${name.toLowerCase().replaceAll(" ", "-")}`,
  name: STANDARD_NAMES[name] ?? name,
  of,
}));

/** The same in every export, so that a tool updates a provision instead of adding it again. */
function identifierOf({ standard, instanceId }: Row): string {
  return `onus-${sha256(`${standard}\n${instanceId}`).slice(0, 32)}`;
}

function value(attribute: string, text: string): Markup {
  return markup`<ATTRIBUTE-VALUE-STRING THE-VALUE="${text}"><DEFINITION><ATTRIBUTE-DEFINITION-STRING-REF>${attribute}</ATTRIBUTE-DEFINITION-STRING-REF></DEFINITION></ATTRIBUTE-VALUE-STRING>`;
}

export function write(report: Report): string {
  const { name, title, at, rows } = report;
  const known = (id: string): Markup => markup`IDENTIFIER="${id}" LAST-CHANGE="${at}"`;
  const definition = (attribute: { id: string; name: string }): Markup =>
    markup`<ATTRIBUTE-DEFINITION-STRING ${known(attribute.id)} LONG-NAME="${attribute.name}"><TYPE><DATATYPE-DEFINITION-STRING-REF>onus-string</DATATYPE-DEFINITION-STRING-REF></TYPE></ATTRIBUTE-DEFINITION-STRING>\n`;
  const object = (row: Row): Markup =>
    markup`<SPEC-OBJECT ${known(identifierOf(row))}><VALUES>${ATTRIBUTES.map(({ id, of }) => value(id, of(row)))}</VALUES><TYPE><SPEC-OBJECT-TYPE-REF>onus-provision</SPEC-OBJECT-TYPE-REF></TYPE></SPEC-OBJECT>\n`;
  const child = (row: Row): Markup =>
    markup`<SPEC-HIERARCHY ${known(`${identifierOf(row)}-place`)}><OBJECT><SPEC-OBJECT-REF>${identifierOf(row)}</SPEC-OBJECT-REF></OBJECT></SPEC-HIERARCHY>\n`;
  const summary = summaryOf(report)
    .map((fact) => `${fact.name}: ${fact.value}`)
    .join("\n");

  return xmlDocument(markup`<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd">
<THE-HEADER><REQ-IF-HEADER IDENTIFIER="onus-${sha256(`${name} ${at}`).slice(0, 32)}">
<COMMENT>${report.verdict}. ${report.scope}</COMMENT><CREATION-TIME>${at}</CREATION-TIME><REQ-IF-TOOL-ID>Onus</REQ-IF-TOOL-ID>
<REQ-IF-VERSION>1.0</REQ-IF-VERSION><SOURCE-TOOL-ID>Onus</SOURCE-TOOL-ID><TITLE>${title}</TITLE>
</REQ-IF-HEADER></THE-HEADER>
<CORE-CONTENT><REQ-IF-CONTENT>
<DATATYPES><DATATYPE-DEFINITION-STRING ${known("onus-string")} LONG-NAME="Text" MAX-LENGTH="1000000"/></DATATYPES>
<SPEC-TYPES>
<SPEC-OBJECT-TYPE ${known("onus-provision")} LONG-NAME="Provision"><SPEC-ATTRIBUTES>${ATTRIBUTES.map(definition)}</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>
<SPECIFICATION-TYPE ${known("onus-report")} LONG-NAME="Report"><SPEC-ATTRIBUTES>${definition({ id: "onus-summary", name: "ReqIF.Description" })}</SPEC-ATTRIBUTES></SPECIFICATION-TYPE>
</SPEC-TYPES>
<SPEC-OBJECTS>${rows.map(object)}</SPEC-OBJECTS>
<SPECIFICATIONS><SPECIFICATION ${known(`onus-${sha256(title).slice(0, 32)}`)} LONG-NAME="${title}">
<VALUES>${value("onus-summary", summary)}</VALUES><TYPE><SPECIFICATION-TYPE-REF>onus-report</SPECIFICATION-TYPE-REF></TYPE>
<CHILDREN>${rows.map(child)}</CHILDREN>
</SPECIFICATION></SPECIFICATIONS>
</REQ-IF-CONTENT></CORE-CONTENT>
</REQ-IF>`);
}
