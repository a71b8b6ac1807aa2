import type { SgNode } from "@ast-grep/napi";
import { calleeOf } from "../languages/syntax";
import { wordsOf } from "../names";

// What a function from outside the program does with an object, as far as the words of its name tell.

function hasWord(words: string): (call: SgNode) => boolean {
  const pattern = new RegExp(`^(${words.replaceAll(" ", "|")})$`);
  return (call) => wordsOf(calleeOf(call)?.text() ?? "").some((word) => pattern.test(word));
}

export const serialises = hasWord(
  "dumps? stringify marshal encode seriali[sz]e pack f?write send(to|all|msg)? asdict astuple json memcpy",
);

export const inspects = hasWord(
  "s?f?print(f|ln)? log debug info warn(ing)? error emit post format keys values entries items is has isinstance " +
    "type sorted sum any all enumerate zip join concat getattr hasattr free append push add put resolve equals? assert",
);

/** It sets members whose names come from data. */
export const fills = hasWord(
  "assign merge extend defaults mixin populate setattr delattr define mem(cpy|move|set) bzero f?read recv(from)? " +
    "s?f?scanf? unmarshal decode deseriali[sz]e loads? parse validate bind from transmute",
);

/** It copies its later arguments into its first. */
export const copies = hasWord("assign merge extend mem(cpy|move)");

export const changesKeys = hasWord("update pop popitem clear remove delete");

export const changesLength = hasWord(
  "append push pop shift unshift splice insert remove clear extend add retain truncate drain resize erase emplace dedup",
);
