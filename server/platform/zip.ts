import { Zip, ZipDeflate } from "fflate";

export type Member = [name: string, content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>];

/** A zip, a piece at a time. With no `mtime`, the same members give the same bytes. */
export async function* zipped(
  members: AsyncIterable<Member> | Iterable<Member>,
  mtime: Date = new Date(2000, 0, 1),
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for await (const [name, content] of members) {
    const member = Object.assign(new ZipDeflate(name), { mtime });
    zip.add(member);
    for await (const piece of content) {
      member.push(piece);
      yield* ready.splice(0);
    }
    member.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
