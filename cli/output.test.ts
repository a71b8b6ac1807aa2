import { expect, it, vi } from "vitest";
import { print } from "./output";

const long = Array.from({ length: 1001 }, (_, index) => ({ index, text: "a\nb", inner: [index] }));

it.each([[{ id: 1, long, absent: undefined, last: { a: [] } }], [long], [{}], [null]])(
  "prints JSON as it is, however long",
  (value) => {
    const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
    print({ json: true }, value, () => "");
    const printed = write.mock.calls.map(([piece]) => piece).join("");
    write.mockRestore();
    expect(printed).toBe(`${JSON.stringify(value, null, 2)}\n`);
  },
);
