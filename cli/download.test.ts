import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, it } from "vitest";
import { download } from "./download";

const LIMIT = 2 ** 20;
const routes = {
  "/my%20spec.md": (response) => response.setHeader("content-type", "text/plain").end("text"),
  "/latest": (response) => response.writeHead(302, { location: "/my%20spec.md" }).end(),
  "/rfc1": (response) => response.setHeader("content-type", "text/html; charset=utf-8").end("text"),
  "/export": (response) => response.setHeader("content-disposition", 'attachment; filename="../list.csv"').end("text"),
  "/page.pdf": (response) => response.setHeader("content-type", "text/html").end("Sign in"),
  "/image": (response) => response.setHeader("content-type", "image/png").end(),
  "/loop.md": (response) => response.writeHead(302, { location: "/loop.md" }).end(),
  "/unending.md": (response) => response.write(Buffer.alloc(LIMIT + 1)),
  "/stalled.md": (response) => response.write("text"),
  "/cut.md": (response) => response.setHeader("content-length", 100).write("text", () => response.destroy()),
};
const server = createServer(({ url }, response) => (routes[url] ?? (() => response.writeHead(404).end()))(response));
const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;

beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => void server.close().closeAllConnections());

it.each([
  ["/my%20spec.md", "my spec.md"],
  ["/latest", "my spec.md"],
  ["/rfc1", "rfc1.html"],
  ["/export", "list.csv"],
])("names %s %s", async (path, fileName) => {
  expect(await download(at(path), LIMIT)).toEqual({ fileName, bytes: Buffer.from("text") });
});

it.each([
  ["/gone.md?token=secret", /gone\.md answered 404 Not Found/],
  ["/page.pdf", /a web page, not with page\.pdf/],
  ["/image", /content type \(image\/png\)/],
  ["/loop.md", /redirect count exceeded/],
  ["/unending.md", /larger than the limit of 1 MB/],
  ["/cut.md", /could not be downloaded/],
])("refuses %s", (path, message) => expect(download(at(path), LIMIT)).rejects.toThrow(message));

it("gives up on a stalled body, and takes no other scheme", async () => {
  await expect(download(at("/stalled.md"), LIMIT, 0.2)).rejects.toThrow(/did not arrive within 0.2 s/);
  await expect(download(at("/a.md").replace("http", "ftp"), LIMIT)).rejects.toThrow(/http or https/);
});
