import { posix } from "node:path";
import { c } from "./c";
import { cpp } from "./cpp";
import { go } from "./go";
import { java } from "./java";
import { javascript, tsx, typescript } from "./javascript";
import type { Language } from "./language";
import { python } from "./python";
import { rust } from "./rust";

/** Where two share an extension, the first that parses a file reads it. */
const LANGUAGES: readonly Language[] = [python, javascript, typescript, tsx, cpp, c, go, rust, java];

/** Programs that no table reads. One that mentions a subject may also write to it. */
const OTHER_PROGRAMS = new Set(
  (
    "ada adb ads asm astro bash cl clj cljs coffee cr cs cu cuh d dart def elm erl ex exs f f90 fs groovy hrl hs inc " +
    "ino jl kt l lisp lua m ml mm nim pas php pl pm ps1 pxd pyx r rb s scala scm sh sol sv svelte swift tcl v vb vhd " +
    "vhdl vue y zig zsh"
  ).split(" "),
);

export function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

export function languagesOf(path: string): Language[] {
  const extension = extensionOf(path);
  return LANGUAGES.filter((language) => language.extensions.includes(extension));
}

export function isProgram(path: string): boolean {
  return languagesOf(path).length > 0 || OTHER_PROGRAMS.has(extensionOf(path));
}
