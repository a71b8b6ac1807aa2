export interface OutputOptions {
  json?: boolean;
}

/** Text from a standard, a request or a command cannot steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** The command's one result, on standard output. */
export function print({ json }: OutputOptions, value: unknown, text: () => string): void {
  console.log(json ? JSON.stringify(value, null, 2) : printable(text()));
}

/** Progress and warnings, on standard error. */
export function inform(message: string): void {
  console.error(printable(message));
}
