import { type Page, type Run, leftOf, lineOf, rightOf } from "./lines";

const isNumber = (run: Run): boolean => /^\d{1,6}$/.test(run.text.trim());

/** Line numbers stand outside all other text and count the lines, on page after page. */
export function withoutLineNumbers(pages: Page[]): Page[] {
  const margins = pages.map((page) => ({ page, numbers: numbersInMargins(page) }));
  const counting = margins.filter(({ page, numbers }) => countsLines(numbers, page));
  if (counting.length < pages.length / 3) return pages;

  // A table that juts into the margin hides the numbers of its page from the test above.
  const placeOf = (run: Run): number[] => [Math.round(run.x), -Math.round(run.right)];
  const places = new Set(counting.flatMap(({ numbers }) => numbers.flatMap(placeOf)));
  return pages.map((page) => ({
    ...page,
    lines: page.lines.flatMap((line) => {
      const number = [line.runs[0], line.runs.at(-1)].find(
        (run) => run && isNumber(run) && placeOf(run).every((place) => places.has(place)),
      );
      if (!number) return [line];
      const rest = line.runs.filter((run) => run !== number);
      return rest.length > 0 ? [lineOf(rest, page.number)] : [];
    }),
  }));
}

function numbersInMargins({ lines }: Page): Run[] {
  const runs = lines.flatMap((line) => line.runs);
  const words = runs.filter((run) => !isNumber(run));
  const [left, right] = [leftOf(words), rightOf(words)];
  return runs.filter((run) => isNumber(run) && (run.right < left || run.x > right));
}

/** Every line, or every fifth or tenth. A table's first column counts rows, of which there are fewer. */
function countsLines(numbers: Run[], { lines }: Page): boolean {
  return [1, 5, 10].some((step) => {
    const steps = numbers.filter((run, index) => Number(run.text) - Number(numbers[index - 1]?.text) === step).length;
    return steps >= 2 && (steps + 1) * step >= lines.length * 0.6;
  });
}
