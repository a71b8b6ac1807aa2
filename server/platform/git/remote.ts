import { basename, dirname, join } from "node:path";
import { unescape } from "node:querystring";
import { InputError } from "../errors";
import { homeFolder } from "../folders";
import { assertWithinRoots } from "../roots";

/** The clone's folder is named by the URL in base64, and a name holds 255 bytes. */
const MAX_URL_BYTES = 190;
const WITH_SCHEME = /^(https?|ssh|git|file):\/\//i;
const LIKE_SCP = /^\w[\w.-]*@\w[\w.-]*:/;

export function isGitUrl(text: string): boolean {
  return WITH_SCHEME.test(text) || LIKE_SCP.test(text);
}

/** `URL#branch` follows that branch, and a bare URL the repository's default one. */
export function partsOf(url: string): { address: string; branch: string | null } {
  const [address = "", ...rest] = url.split("#");
  return { address, branch: rest.join("#") || null };
}

/** A URL is stored and shown, so it may hold nothing secret. */
export function checkedUrl(typed: string): string {
  const url = typed.replace(/\/+(?=#|$)/, "");
  if (/^(https?:\/\/[^/]*@|\w+:\/\/[^/@]*:[^/]*@)|\?/i.test(url))
    throw new InputError(
      "The URL holds a user, a password or a query. Take it out, and give git a credential helper or an SSH key on each machine that runs Onus.",
    );
  if (/[\s\p{Cc}]/u.test(url)) throw new InputError("A git URL holds no spaces. Write a space as %20.");
  if (Buffer.byteLength(url) > MAX_URL_BYTES) throw new InputError(`The URL is longer than ${MAX_URL_BYTES} bytes.`);
  return url;
}

/** A `file://` URL is a folder of this machine by another name. */
export function assertFetchable(url: string): void {
  const [, path] = /^file:\/\/[^/]*(.*)/i.exec(partsOf(url).address) ?? [];
  if (path !== undefined) assertWithinRoots(unescape(path));
}

export function repositoryNameOf(url: string): string {
  const last =
    partsOf(url)
      .address.replace(/\/?\.git$/, "")
      .split(/[/:]/)
      .at(-1) ?? "";
  return last.replace(/[^\w.-]+/g, "-").replace(/^\.+/, "") || "repository";
}

export function cloneFolderOf(url: string): string {
  return join(homeFolder(), "clones", Buffer.from(url).toString("base64url"), repositoryNameOf(url));
}

/** Null for any folder but a clone that Onus keeps. */
export function urlOfClone(folder: string): string | null {
  const url = Buffer.from(basename(dirname(folder)), "base64url").toString();
  return isGitUrl(url) && cloneFolderOf(url) === folder ? url : null;
}

/** What is written to a clone would be lost at the next fetch, and no other machine would see it. */
export function assertWritable(root: string): void {
  const url = urlOfClone(root);
  if (url === null) return;
  throw new InputError(`Onus only reads ${url}. Make this change in a checkout of your own, and push it.`, "CONFLICT");
}
