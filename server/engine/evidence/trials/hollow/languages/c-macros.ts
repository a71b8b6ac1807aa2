const DIRECTIVE = /^[ \t]*#(?:.*\\\r?\n)*.*/.source;
const COMMENT_OR_STRING = /\/\*[^]*?(?:\*\/|$(?![^]))|\/\/.*|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\.){1,4}'/.source;

/** Words for linkage, inlining and calling conventions, as libraries commonly name them. */
const DECORATION =
  /\b(?:(?:[A-Z][A-Z\d]*_+)*[A-Z]{0,3}(?:API|EXPORT|EXTERN|INLINE|INTERNAL|CDECL|STDCALL|NODISCARD)|__(?:always_|force)inline|local(?=[ \t]+\w+[ \t*]+\w))\b(?=\s+[\w*{])/
    .source;

/** As in `LIB_PUBLIC(char *) name(`. */
const WRAPPED_TYPE = /^([A-Z][A-Z\d_]*\()([\w *]{1,80})\)(?=[ \t]+\w+[ \t]*\()/.source;

const PARTS = new RegExp(`${DIRECTIVE}|${COMMENT_OR_STRING}|${WRAPPED_TYPE}|(${DECORATION})`, "gm");

/** Blanks the macros in a function's header, which the grammar would take for its type or its name. */
export function blankDecorations(text: string): string {
  return text.replace(PARTS, (whole: string, opening?: string, type?: string, decoration?: string) => {
    if (opening) return `${" ".repeat(opening.length)}${type} `;
    return decoration ? " ".repeat(whole.length) : whole;
  });
}
