import MiniSearch from "minisearch";
import type { Provision } from "./document";
import { occurrencesIn, provisionsMentioned } from "./mentions";
import type { Standard } from "./standard";
import { wordsOf } from "./text";

interface Entry {
  id: string;
  label: string;
  heading: string;
  context: string;
  text: string;
}

const MAX_SEARCHED_WORDS = 40;

const indexes = new WeakMap<Standard, MiniSearch<Entry>>();

/** Whether it is a label, or a phrase such as "section 4" or "Rule 99-1", with nothing beside that. */
function isOnlyAName(standard: Standard, query: string): boolean {
  if (standard.named(query).length > 0) return true;
  const [first] = occurrencesIn(query, standard);
  return Boolean(first?.phrase) && wordsOf(query.slice(0, first?.start) + query.slice(first?.end)).length === 0;
}

/** What the query names comes first, in document order. The words of a name are not searched for: "Rule" is in every label. */
export function searchProvisions(standard: Standard, query: string, limit: number): Provision[] {
  const exact = [...standard.named(query), ...standard.within(query)];
  const isLabel = standard.named(query).length > 0;
  const ranked = new Set([
    ...exact,
    ...(isLabel ? [] : provisionsMentioned(query, standard)),
    ...(isOnlyAName(standard, query) ? [] : provisionsLike(standard, query)),
  ]);
  return [...ranked].slice(0, Math.max(0, limit));
}

/** The best matches for a text's words. Each word is a search of its own, so only the first few count. */
export function provisionsLike(standard: Standard, text: string): Provision[] {
  const words = [...new Set(wordsOf(text))].slice(0, MAX_SEARCHED_WORDS);
  return indexOf(standard)
    .search(words.join(" "))
    .flatMap(({ id }) => standard.provision(String(id)) ?? []);
}

function indexOf(standard: Standard): MiniSearch<Entry> {
  const cached = indexes.get(standard);
  if (cached) return cached;
  const index = new MiniSearch<Entry>({
    fields: ["label", "heading", "context", "text"],
    tokenize: wordsOf,
    searchOptions: {
      // A provision that says the words comes before one that only stands under them.
      boost: { context: 0.5 },
      prefix: (term) => term.length >= 3,
      fuzzy: (term) => (term.length >= 5 ? 0.2 : false),
    },
  });
  index.addAll(
    standard.document.provisions.map(({ instanceId, label, section, context = "", text }) => ({
      id: instanceId,
      label,
      heading: standard.section(section)?.title ?? "",
      context,
      text,
    })),
  );
  indexes.set(standard, index);
  return index;
}
