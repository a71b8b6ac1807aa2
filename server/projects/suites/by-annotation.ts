import { isTestFile } from "@/server/engine/evidence/test-files";
import { groupBy } from "@/server/platform/collections";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { wordsOf } from "@/server/standards/text";
import type { Annotation } from "./annotations";
import type { ListedTest } from "./listed-tests";
import { textsOf } from "./name-words";
import type { Suggestion } from "./suggestion";

/** Letters and digits alone, so that line breaks, hyphens and markup make no difference. */
function squash(text: string): string {
  return wordsOf(text).join("");
}

function provisionsCited({ target, quote }: Annotation, standard: Standard): Provision[] {
  const [url = "", anchor = ""] = target.split("#");
  const [cited, own] = [url, `${standard.document.designation} ${standard.id}`].map(
    (each) => /rfc\W?(\d+)/i.exec(each)?.[1],
  );
  if (cited && own && cited !== own) return [];
  const title = squash(anchor.replace(/^name-/, ""));
  const section =
    standard.section(anchor.replace(/^(section|appendix)-/, "")) ??
    standard.document.sections.find((each) => [each.title, each.number + each.title].map(squash).includes(title));
  const words = squash(quote);
  const candidates = (section ? standard.within(section.number) : standard.document.provisions).filter(
    ({ modality }) => modality !== null,
  );
  const whole = candidates.filter(({ text }) => words.includes(squash(text)));
  const partial = candidates.filter(({ text }) => squash(text).includes(words));
  // A few words that several provisions share cite none of them.
  return whole.length > 0 ? whole : partial.length === 1 ? partial : [];
}

/** Of the tests with the annotated name, those whose full name best agrees with the file and the enclosing scopes. */
function testsUnder({ file, scopes }: Annotation, byName: Map<string | undefined, ListedTest[]>): ListedTest[] {
  const namesakes = scopes.map((scope) => byName.get(scope)).find(Boolean) ?? [];
  const hints = new Set(textsOf([file, ...scopes].join(" ")));
  const agreement = ({ id }: ListedTest): number => {
    const words = textsOf(id);
    return words.filter((word) => hints.has(word)).length / words.length;
  };
  const best = Math.max(...namesakes.map(agreement));
  return namesakes.filter((test) => agreement(test) === best);
}

export function suggestByAnnotation(
  tests: readonly ListedTest[],
  standard: Standard,
  annotations: readonly Annotation[],
): Suggestion[] {
  const byName = groupBy(tests, ({ name }) => name.split(/ > |::/).at(-1));
  // Outside a test file, a function may only share its name with the test of it.
  const inTests = annotations.filter(
    ({ file, scopes }) => isTestFile(file) || scopes.some((scope) => /^tests?(_|$)/.test(scope)),
  );
  return inTests.flatMap((annotation) => {
    const annotated = testsUnder(annotation, byName);
    const why = `${annotation.file}:${annotation.line} quotes this provision.`;
    return (annotated.length > 0 ? provisionsCited(annotation, standard) : []).flatMap(({ instanceId }) =>
      annotated.map(({ id }) => ({ instanceId, test: id, source: "annotation" as const, why })),
    );
  });
}
