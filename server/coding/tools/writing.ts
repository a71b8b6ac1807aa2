import { mkdir, unlink, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { defineTool, Refusal, type Tool, type ToolResult } from "@/server/platform/model/tool";
import { plural } from "@/server/platform/words";
import type { Host, Place } from "../host";
import { pathSchema } from "./reading";

/** A file this short is sent back with a failed patch, which saves the model a round. */
const SHOWN_FILE_BYTES = 2000;

function done(effect: string): ToolResult {
  return { outcome: "DONE", effect, output: `Done: ${effect}.` };
}

/** Models write LF, whatever the file has. */
function inEndingsOf(content: Buffer | null, text: string): Buffer {
  const onlyCrlf = content?.includes("\r\n") && !/(?<!\r)\n/.test(content.toString("latin1"));
  return Buffer.from(onlyCrlf ? text.replace(/\r?\n/g, "\r\n") : text);
}

async function save({ absolute }: Place, bytes: Buffer): Promise<void> {
  await mkdir(dirname(absolute), { recursive: true });
  await writeFile(absolute, bytes);
}

export function patchTool(host: Host): Tool {
  const description = "Replace old_text, which must occur exactly once in the file, with new_text.";
  const schema = z.object({ path: pathSchema, old_text: z.string().min(1), new_text: z.string() });
  return defineTool({ name: "patch", description, schema }, async (input) => {
    const { content, ...place } = await host.locateForWriting(input.path);
    if (!content) throw new Refusal(`${place.path} does not exist. Make a new file with write_file.`);
    const [before, after] = [inEndingsOf(content, input.old_text), inEndingsOf(content, input.new_text)];
    const at = content.indexOf(before);
    if (at < 0) {
      const help = content.length <= SHOWN_FILE_BYTES ? ` The file is:\n${content.toString()}` : "";
      throw new Refusal(`${place.path} does not hold old_text. Copy that exactly from the file.`, help);
    }
    if (content.includes(before, at + 1))
      throw new Refusal(`${place.path} holds old_text more than once. Include the lines around it.`);
    if (before.equals(after)) throw new Refusal("old_text and new_text are the same.");
    await save(place, Buffer.concat([content.subarray(0, at), after, content.subarray(at + before.length)]));
    return done(`edited ${place.path} at line ${content.subarray(0, at).toString().split("\n").length}`);
  });
}

export function writeFileTool(host: Host): Tool {
  const schema = z.object({ path: pathSchema, content: z.string() });
  return defineTool(
    { name: "write_file", description: "Create a file, or replace all of one.", schema },
    async (input) => {
      const { content, ...place } = await host.locateForWriting(input.path);
      const bytes = inEndingsOf(content, input.content);
      if (content?.equals(bytes)) throw new Refusal(`${place.path} already has that content.`);
      await save(place, bytes);
      return done(`${content ? "replaced" : "created"} ${place.path} (${plural(bytes.length, "byte")})`);
    },
  );
}

export function deleteFileTool(host: Host): Tool {
  const schema = z.object({ path: pathSchema });
  return defineTool({ name: "delete_file", description: "Delete one file.", schema }, async (input) => {
    const { path, absolute } = await host.locateForWriting(input.path, { itself: true });
    await unlink(absolute);
    return done(`deleted ${path}`);
  });
}
