import { setTimeout as delay } from "node:timers/promises";
import { constants, deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { unzip } from "./archive";

/** Stores the bytes, and then rewrites what the directory says of them. */
function archiveOf(content, { method = 0, size = content.length, flags = 0 }) {
  const zip = Buffer.from(zipSync({ "a.xml": content }, { level: 0 }));
  const entry = zip.lastIndexOf("PK\x01\x02", undefined, "latin1");
  zip.writeUInt16LE(flags, entry + 8);
  zip.writeUInt16LE(method, entry + 10);
  zip.writeUInt32LE(size, entry + 24);
  return zip;
}

it("stops an archive that expands past the limit, although it declares ten bytes", async () => {
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
  const bomb = archiveOf(Buffer.concat(Array(2000).fill(megabyte)), { method: 8, size: 10 });
  await expect(unzip(bomb, "a.zip", /xml/)).rejects.toThrow(/expands to more than the limit of 200 MB/);
});

it("refuses an encrypted member, and a corrupted one", async () => {
  const content = Buffer.from("some content");
  await expect(unzip(archiveOf(content, { flags: 1 }), "a.zip", /xml/)).rejects.toThrow(/is encrypted/);
  const corrupted = archiveOf(content, {});
  corrupted.write("S", corrupted.indexOf(content));
  await expect(unzip(corrupted, "a.zip", /xml/)).rejects.toThrow(/fails its checksum/);
});

it("refuses a directory that counts too many files, and reads no further", async () => {
  const zip = archiveOf(Buffer.from("some content"), {});
  zip.writeUInt16LE(30_000, zip.length - 12);
  await expect(unzip(zip, "a.zip", /xml/)).rejects.toThrow(/more than the limit of 20000 files/);
  // A reader that went on would fail by now, with no listener, and so end the process.
  await delay(50);
});
