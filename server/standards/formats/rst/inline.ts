import { InputError } from "@/server/platform/errors";
import { marked, spellScripts } from "@/server/standards/scripts";
import { squeeze } from "@/server/standards/text";

/** What the whole document defines, and any part of it may use. */
export interface Definitions {
  substitutions: Map<string, string>;
  /** How many characters they have given. A few lines can describe a vast text. */
  substituted: number;
  /** By label: the section, table or figure that follows it. */
  targets: Map<string, { title: string; number?: string }>;
}

const ROLE = String.raw`:[\w.+:-]{1,40}:`;
const MARKUP = new RegExp(
  String.raw`\\(?<escaped>[^]?)|(?<![\p{L}\d])(?:` +
    [
      "``(?<literal>\\S.{0,2000}?)``(?!`)",
      `(?<role>${ROLE})?_?\`(?<content>[^\`]{1,2000})\`(?:(?<after>${ROLE})|(?<link>__?))?`,
      String.raw`\*\*(?<strong>\S.{0,2000}?)(?<![\s\\])\*\*`,
      String.raw`\*(?<emphasis>[^\s*][^*]{0,2000})(?<![\s\\])\*(?![\p{L}\d])`,
      String.raw`\|(?<substitution>[^\s|][^|]{0,100})(?<!\s)\|_{0,2}`,
      String.raw`(?<citation>\[[\w#*.-]{1,60}\])_`,
    ].join("|") +
    ")",
  "gu",
);
const MAX_INLINE_DEPTH = 8;
const MAX_SUBSTITUTED = 20_000_000;

function roleText(role: string, content: string, { targets }: Definitions): string {
  if (/^su[bp](?:er)?(?:script)?$/.test(role)) return marked(content, role.startsWith("sub") ? "_" : "^");
  if (/^(?:rfc|pep)$/i.test(role) && /^\d/.test(content))
    return `${role.toUpperCase()} ${content.replace(/#section-/, ", Section ")}`;
  if (/^(?:math|code|literal|samp|)$/.test(role)) return content;
  const [, title, label = content] = /^(.*\S) ?<([^<>]+)>$/.exec(content) ?? [];
  const target = targets.get(label.toLowerCase());
  if (role === "numref" && target?.number) return (title ?? "Section %s").replace(/%s|\{number\}/, target.number);
  if (role === "ref" || role === "numref") return (role === "ref" && title) || (target?.title ?? label);
  return title ?? content.replace(/^[~!]/, "");
}

function plain(source: string, definitions: Definitions, depth: number): string {
  if (depth > MAX_INLINE_DEPTH) return source;
  return source.replace(MARKUP, (whole: string, ...rest: unknown[]) => {
    const found = rest.at(-1) as Record<string, string | undefined>;
    const { escaped, literal, role, after, link, content, strong, emphasis, substitution, citation } = found;
    if (escaped !== undefined) return escaped.trim();
    if (content !== undefined)
      return roleText(link ? "link" : ((role ?? after)?.slice(1, -1) ?? ""), content, definitions);
    if (substitution === undefined)
      return literal ?? citation ?? plain(strong ?? emphasis ?? "", definitions, depth + 1);
    const value = definitions.substitutions.get(substitution.toLowerCase());
    if (value === undefined) return whole;
    if ((definitions.substituted += whole.length + value.length) > MAX_SUBSTITUTED)
      throw new InputError(
        `The standard's substitutions expand to more than the limit of ${MAX_SUBSTITUTED / 1e6} million characters.`,
      );
    return plain(value, definitions, depth + 1);
  });
}

export function inlineText(source: string, definitions: Definitions): string {
  return squeeze(spellScripts(plain(squeeze(source), definitions, 0)));
}
