import { type Element, findAll, rawText } from "@/server/standards/formats/markup/tree";
import { squeeze } from "@/server/standards/text";

const NOT_TEXT = /^(?:head|title|script|style|template|nav|button|select|svg|iframe|del)$/;
const ROLES = /^(?:navigation|doc-toc|doc-index|search)$/;
const CLASSES =
  /(?:^|\s)(?:toc|table-of-contents|pilcrow|self-link|headerlink|ears|dfn-panel|navbar|navheader|navfooter|breadcrumbs?)(?:\s|$)/i;
const WORD_CONTENTS = /^Mso(?:Toc\d|Tof)/;
const BINDING = /\b(?:MUST|SHALL|SHOULD|must|shall)\b/;

/** Navigation, contents and other things on a page that are not the document's text. */
export function isFurniture(node: Element): boolean {
  const { role = "", class: classes = "", id = "" } = node.attributes;
  if (NOT_TEXT.test(node.name) || ROLES.test(role) || WORD_CONTENTS.test(classes)) return true;
  if (CLASSES.test(classes) || /^(?:toc|table-of-contents)$/i.test(id)) {
    // A name is only a hint: a theme may put it on the wrapper of the whole page.
    return !BINDING.test(textOutsideLinks(node));
  }
  return (node.name === "li" || node.name === "p") && isContentsEntry(node);
}

/** A numbered link to a place in the same file, and nothing else but further entries. */
function isContentsEntry(node: Element): boolean {
  const [link] = findAll(node, "a");
  return (
    isInternalLink(link) &&
    /^(?:Appendix )?(?:\d+|[A-Z])(?:\.\d+)*\.? \S/.test(squeeze(rawText(link))) &&
    !/\p{L}/u.test(textOutsideLinks(node))
  );
}

function isInternalLink(node: Element | undefined): boolean {
  return node?.name === "a" && (node.attributes.href?.startsWith("#") ?? false);
}

function textOutsideLinks(node: Element): string {
  if (isInternalLink(node)) return "";
  return node.children.map((child) => (typeof child === "string" ? child : textOutsideLinks(child))).join("");
}
