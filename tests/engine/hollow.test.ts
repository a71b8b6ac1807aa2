import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { buildErrorsIn } from "@/server/engine/evidence/trials/hollow/build-failure";
import { hollow, type Hollowing } from "@/server/engine/evidence/trials/hollow/hollow";
import { lacks } from "../support/machine";
import { newFolder, write } from "../support/repository";

type Files = Record<string, string>;

interface Program {
  language: string;
  needs: [program: string, ...probe: string[]];
  sources: Files;
  /** Prints the name of each of its checks that passes. */
  driver: Files;
  command: string;
  /** Added to the first source, so that it does not build or load. */
  damage: string;
}

/**
 * Every driver has these checks. `value` asserts a function's result, `zero` asserts a false, `constant` reads a
 * constant, and `call` calls functions of every shape without asserting.
 */
const PASSING: Record<Hollowing, string[]> = {
  DISARMED: ["value", "zero", "constant", "call"],
  ZERO: ["zero", "constant", "call"],
  NON_ZERO: ["constant", "call"],
  DATA: ["zero", "call"],
};

const STRICT = "-O2 -Wall -Wextra -Werror -Wshadow -pedantic";
const TSC = resolve("node_modules/typescript/bin/tsc");

const JS_LIBRARY = `
const LIMIT = 16;
function build() { "use strict"; return { sizes: [1] }; }
const FIRST = build().sizes[0];
const add = (a) => (b) => a + b + FIRST - 1;
const isOdd = (n) => n % 2 === 1
class Base { constructor() { this.n = 1 } get size() { return this.n } set size(n) { this.n = n } *each() { yield 1 } }
class Derived extends Base { constructor() { super()
  this.m = 2 } async load() { return 1 } }
`;
const JS_CHECKS = `
const check = (name, passes) => { try { if (passes()) console.log(name); } catch {} };
check("value", () => lib.add(2)(3) === 5);
check("zero", () => !lib.isOdd(2));
check("constant", () => lib.LIMIT === 16);
check("call", () => { const one = new lib.Derived(); one.size = one.size; one.load(); return [...one.each()]; });
`;

const PROGRAMS: Program[] = [
  {
    language: "Python",
    needs: ["python3"],
    sources: {
      "lib.py": `"""Café."""
from __future__ import annotations
import contextlib, enum
LIMIT = 16
def build(): "One line."; return {"sizes": [1]}
FIRST = build()["sizes"][0]
class Kind(enum.Enum):
    A = 1
    B = 2
def add(a, b):
    """Adds."""
    # A comment comes first.
    def inner(): return a + b
    return inner()
is_odd = lambda n: n % 2 == 1
@contextlib.contextmanager
def opened():
    yield 1
async def stream():
    yield 1
class Box:
    def __new__(cls): return super().__new__(cls)
    def __init__(self): self.items = [1]
    def __len__(self): return len(self.items)
    def __bool__(self): return True
    def __repr__(self): return "Box"
    def __iter__(self): return iter(self.items)
    def __enter__(self): return self
    def __exit__(self, *error): return False
`,
    },
    driver: {
      "main.py": `import lib
assert lib.__doc__ == "Café." and lib.add.__doc__ == "Adds." and lib.build.__doc__ == "One line."
if lib.add(2, 3) == 5: print("value")
if not lib.is_odd(2): print("zero")
if lib.LIMIT == 16 or lib.Kind.A.value == 1: print("constant")
with lib.opened(), lib.Box() as box: len(box), bool(box), repr(box), list(box), lib.stream()
print("call")
`,
    },
    command: "python3 -W error main.py",
    damage: "[][0]\n",
  },
  {
    language: "CommonJS",
    needs: ["node"],
    sources: {
      "lib.js": `#!/usr/bin/env node\n"use strict"${JS_LIBRARY}module.exports = { LIMIT, add, isOdd, Derived };\n`,
      "early.js": "if (Number(1)) return\nthrow new Error() // no line ending",
    },
    driver: { "main.js": `require("./early");\nconst lib = require("./lib");${JS_CHECKS}` },
    command: "node main.js",
    damage: "null.a;\n",
  },
  {
    language: "ES modules, with a hollowed entry point",
    needs: ["node"],
    sources: {
      "lib.mjs": `${JS_LIBRARY}export { LIMIT, add, isOdd, Derived };\n`,
      "the main.mjs": `import * as lib from "./lib.mjs";\nimport run from "./checks.mjs";\nrun(lib);\n`,
    },
    driver: { "checks.mjs": `export default (lib) => {${JS_CHECKS}};` },
    command: "node 'the main.mjs'",
    damage: "null.a;\n",
  },
  {
    language: "TypeScript",
    needs: ["node"],
    sources: {
      "lib.ts": `export const LIMIT: number = 16;
export enum Kind { A = 1, B }
export const add = (a: number) => (b: number) => a + b;
export function isOdd(n: string): boolean;
export function isOdd(n: number): boolean;
export function isOdd(n: unknown) { return Number(n) % 2 === 1; }
abstract class Base { constructor(public size = 1) {} abstract load(): Promise<number>; *each() { yield 1; } }
export class Derived extends Base { constructor(readonly m = 2) { super(); } async load() { return 1; } close() {} }
`,
    },
    driver: {
      "main.ts": `import * as lib from "./lib";
declare const console: { log(text: string): void };
export const numbers = (): number[] => [lib.add(1)(2), ...new lib.Derived().each()];
export class Mock extends lib.Derived { close(): void {} }
${JS_CHECKS.replace("(name, passes)", "(name: string, passes: () => unknown)")}`,
    },
    command: `node '${TSC}' --strict --skipLibCheck --lib es2020 --target es2020 --module commonjs main.ts && node main.js`,
    damage: "let = = 1;\n",
  },
  {
    language: "C",
    needs: ["gcc"],
    sources: {
      "lib.c": `#include <stdlib.h>
#include "lib.h"
LIB_API int add(int a, int b) { int sum = a + b; return sum; }
LIB_PUBLIC(flag) is_odd(int n) { return n % 2; }
struct point origin(void) { struct point made = {1, 2}; return made; }
const char *name(void) { return "lib"; }
static void fill(int *out) { *out = 1; }
nothing use(int *into) { int n; fill(&n); *into = n; }
int (*chosen(void))(int, int) { return add; }
__attribute__((noreturn)) void die(void) { exit(1); }
`,
      "lib.h": `#ifndef LIB_H
#define LIB_H
#define LIB_API
#define LIB_PUBLIC(type) type
#define LIMIT 16
typedef int flag;
typedef void nothing;
struct point { int x, y; };
enum kind { A = 1, B };
static __inline__ enum kind first(void) { return A; }
int add(int, int); flag is_odd(int); struct point origin(void); const char *name(void); nothing use(int *);
#endif
`,
    },
    driver: {
      "main.c": `#include <stdio.h>
#include "lib.h"
int main(void) {
  int n;
  if (add(2, 3) == 5) puts("value");
  if (!is_odd(2)) puts("zero");
  if (LIMIT == 16 || A == 1) puts("constant");
  origin(); name(); use(&n); first(); puts("call");
  return 0;
}
`,
    },
    command: `gcc -std=c89 ${STRICT} lib.c main.c -o main && g++ ${STRICT} -fsyntax-only -x c++ lib.h && ./main`,
    damage: "int missing(void); int f(void) { return missing(); }\n",
  },
  {
    language: "C++",
    needs: ["g++"],
    sources: {
      "lib.h": `#include <string>
namespace lib {
constexpr int LIMIT = 16;
constexpr int twice(int n) { return 2 * n; }
static_assert(twice(2) == 4);
template <typename T> T same(T value) { return value; }
inline auto add(int a, int b) -> int { return a + b; }
inline auto deduced() { return 1.5; }
class Box {
 public:
  Box() : size_(1) { size_++; }
  ~Box() { size_ = 0; }
  bool isOdd(int n) const noexcept;
  int &size() noexcept { return size_; }
  Box copy() const { return *this; }
  const char *label() const { return "box"; }
  std::string name() const { return "box"; }
  explicit operator bool() const { return true; }
 private:
  int size_;
};
inline bool Box::isOdd(int n) const noexcept { return n % 2 == 1; }
}
`,
    },
    driver: {
      "main.cc": `#include <cstdio>
#include "lib.h"
int main() {
  lib::Box box;
  try { if (lib::add(2, 3) == 5 && lib::same(1) == 1) puts("value"); } catch (...) {}
  if (!box.isOdd(2)) puts("zero");
  if (lib::LIMIT == 16) puts("constant");
  box.size(); box.name(); lib::deduced(); puts("call");
}
`,
    },
    command: `g++ -std=c++17 ${STRICT} main.cc -o main && ./main`,
    damage: "int f() { return missing; }\n",
  },
  {
    language: "Go",
    needs: ["go", "version"],
    sources: {
      "lib.go": `package main

import "time"

const Limit = 16

type Kind uint8

const (
	A Kind = iota
	B
)

type Box[T any] struct{ item T }

//go:noinline
func Add(a, b int) int { return a + b }

var Check = func(n int) (int, error) { return n, nil }

func (b *Box[T]) Get() (item T, _ bool) { return b.item, true }
func Later(time time.Time, new int) (*time.Time, []time.Time) { return &time, nil }
func Maker() func() Kind { return func() Kind { return B } }
func First() Kind {
	return A
}
func Nothing() {}
func _() {
	var x [1]struct{}
	_ = x[B-1]
}
`,
    },
    driver: {
      "go.mod": "module example\n\ngo 1.18\n",
      "main.go": `package main

import "time"

func main() {
	if Add(2, 3) == 5 { println("value") }
	if _, err := Check(2); err == nil || First() == 0 { println("zero") }
	if Limit == 16 { println("constant") }
	new(Box[int]).Get(); Later(time.Time{}, 1); Maker(); Nothing(); println("call")
}
`,
    },
    command: "go vet . && go run .",
    damage: "func f() int { return missing }\n",
  },
  {
    language: "Rust",
    needs: ["rustc"],
    sources: {
      "code.rs": `pub const LIMIT: u8 = 16;
const SIZE: usize = 2;
pub static TABLE: [u8; SIZE] = [254, 255];
pub struct Point(pub u8);
pub const fn twice(n: u8) -> u8 { n * 2 }
pub fn add(a: u8, b: u8) -> u8 { #![allow(unused)] a + b }
pub fn find(n: u8) -> Option<u8> { TABLE.iter().copied().find(|one| *one == n) }
pub fn parts(text: &str) -> (&str, &[u8], Vec<String>, [f32; 2]) { (text, text.as_bytes(), vec![], [1.5; 2]) }
pub fn parse(text: &str) -> Result<(u8,), String> { text.parse().map(|n| (n,)).map_err(|_| text.into()) }
pub fn origin() -> Point { Point(1) }
pub fn each() -> impl Iterator<Item = u8> { 0..2 }
pub async fn later(bytes: &mut [u8]) -> &mut [u8] { bytes }
pub fn die() -> ! { std::process::exit(1) }
impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result { write!(f, "{}", self.0) }
}
`,
    },
    driver: {
      "main.rs": `#![deny(warnings)]
#[allow(dead_code)]
mod code;
use code as lib;
fn main() {
    if lib::add(2, 3) == 5 { println!("value"); }
    if lib::find(2).is_none() { println!("zero"); }
    if lib::LIMIT == 16 { println!("constant"); }
    let _ = (lib::parts("a"), lib::parse("1"), lib::Point(1).to_string());
    println!("call");
}
`,
    },
    command: "rustc --edition 2021 main.rs && ./main",
    damage: "fn f() -> u8 { missing }\n",
  },
  {
    language: "Java",
    needs: ["javac", "-version"],
    sources: {
      "Lib.java": `class Lib {
  static final int LIMIT = 16;
  enum Kind { A(1); final int code; Kind(int code) { this.code = code; } }
  interface Named { String NAME = "a"; default String name() { return NAME; } void close(); }
  final int size;
  Lib() { size = 1; }
  static int add(int a, int b) { return a + b; }
  boolean isOdd(int n) { return n % 2 == 1; }
  <T> T same(T value) { return value; }
  int legacy()[] { return new int[1]; }
  Long boxed() { return 2L; }
  char letter() { return 'a'; }
  void nothing() {}
}
`,
    },
    driver: {
      "Main.java": `class Main {
  public static void main(String[] arguments) {
    Lib lib = new Lib();
    if (Lib.add(2, 3) == 5) System.out.println("value");
    if (!lib.isOdd(2)) System.out.println("zero");
    if (Lib.LIMIT == 16 || Lib.Kind.A.code == 1) System.out.println("constant");
    lib.boxed().intValue(); lib.letter(); lib.nothing(); System.out.println("call");
  }
}
`,
    },
    command: "javac -J-XX:TieredStopAtLevel=1 -Xlint:all -Werror Lib.java Main.java && java -cp . Main",
    damage: "class Other { int f() { return missing; } }\n",
  },
];

function run(command: string, files: Record<string, string | Buffer>): Promise<string> {
  const folder = newFolder();
  write(folder, files);
  return new Promise((done) =>
    execFile("sh", ["-c", `(${command}) 2>&1`], { cwd: folder }, (_error, output) => done(output)),
  );
}

for (const { language, needs, sources, driver, command, damage } of PROGRAMS) {
  describe.skipIf(lacks(...needs)).concurrent(language, () => {
    it.each(Object.keys(PASSING) as Hollowing[])(
      "builds when hollowed with %s, and passes what it should",
      async (hollowing) => {
        const files: Record<string, string | Buffer> = { ...driver };
        for (const [path, text] of Object.entries(sources)) {
          files[path] = (await hollow(path, Buffer.from(text), hollowing)) ?? text;
        }
        expect((await run(command, files)).trim().split("\n")).toEqual(PASSING[hollowing]);
      },
    );

    it("tells a source that does not build or load", async () => {
      const [path, text] = Object.entries(sources)[0]!;
      const output = await run(command, { ...driver, ...sources, [path]: text + damage });
      expect(buildErrorsIn(output, [path]), output).not.toEqual([]);
    });
  });
}
