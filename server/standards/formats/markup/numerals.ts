const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

/** `style` is the first numeral of its kind, as in HTML's `<ol type>`. */
export function numeral(value: number, style: string | undefined): string {
  if (!/^[ai]$/i.test(style ?? "") || !(value >= 1 && value < 4000)) return String(value);
  const text = /a/i.test(style ?? "") ? letters(value) : roman(value);
  return style === "A" || style === "I" ? text.toUpperCase() : text;
}

function letters(value: number): string {
  return value < 1 ? "" : letters(Math.floor((value - 1) / 26)) + String.fromCharCode(97 + ((value - 1) % 26));
}

function roman(value: number): string {
  const [sign, worth = 0] = ROMAN.find(([, each]) => each <= value) ?? [];
  return sign ? sign + roman(value - worth) : "";
}
