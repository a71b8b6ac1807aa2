import { createServer, request as forward } from "node:http";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { download } from "@/cli/download";
import { requiredModelSettings } from "@/server/platform/model/settings";
import { testConnection } from "@/server/platform/model/test-connection";
import { proxyVariableFor } from "@/server/platform/proxy";
import { listen } from "../support/listen";
import { useModel } from "../support/model";
import { PINGS } from "../support/model-server";

const PASSWORD = "pass-4417";
/** This spelling reaches the test's own server, and is not one that Onus takes for loopback. */
const remote = (origin) => origin.replace("127.0.0.1", "0.0.0.0");

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, "");
});
afterEach(() => void vi.unstubAllEnvs());

/** It asks for a password, and opens no tunnel. */
async function useProxy(variable, password = PASSWORD) {
  const seen = [];
  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    seen.push(`${method} ${url}`);
    if (headers["proxy-authorization"] !== `Basic ${btoa(`me:${PASSWORD}`)}`) return void response.writeHead(407).end();
    request.pipe(
      forward(url, { method, headers }, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))),
    );
  }).on("connect", ({ url }, socket) => {
    seen.push(`CONNECT ${url}`);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  vi.stubEnv(variable, (await listen(server)).replace("http://", `me:${password}@`));
  return seen;
}

async function tryModel(addressOf) {
  const { origin } = await useModel({ coding: PINGS });
  vi.stubEnv("ONUS_MODEL_URL", addressOf(origin));
  return testConnection(requiredModelSettings());
}

it.each(["HTTP_PROXY", "http_proxy"])("takes a model's requests through %s", async (variable) => {
  const seen = await useProxy(variable);
  expect(await tryModel(remote)).toMatchObject({ keepsCalling: true });
  expect(seen).toEqual(Array(3).fill(expect.stringMatching(/^POST http:\S+\/v1\/chat\/completions$/)));
});

it("goes straight to a model on loopback", async () => {
  const seen = await useProxy("HTTP_PROXY");
  expect(await tryModel(String)).toMatchObject({ reached: true });
  expect(seen).toEqual([]);
});

it.each([
  ["HTTPS_PROXY", "https", /through the proxy in HTTPS_PROXY: .*403/, /^CONNECT 0\.0\.0\.0:\d+$/],
  ["HTTP_PROXY", "http", /through the proxy in HTTP_PROXY: .*407/, /^POST /],
])("names %s when it refuses, and not its password", async (variable, scheme, cause, line) => {
  const seen = await useProxy(variable, "wrong-9921");
  const { reason } = await tryModel((origin) => remote(origin).replace("http", scheme));
  expect(reason).toMatch(cause);
  expect(reason).not.toContain("wrong-9921");
  expect(seen).toEqual([expect.stringMatching(line)]);
});

it("does not go round a proxy that it cannot use", async () => {
  vi.stubEnv("HTTP_PROXY", "socks5://127.0.0.1");
  expect((await tryModel(remote)).reason).toContain("HTTP_PROXY must be an address such as");
});

it("chooses the way anew when a download is redirected", async () => {
  const seen = await useProxy("http_proxy");
  const origin = await listen(
    createServer(({ url }, response) =>
      url === "/a.md" ? response.writeHead(302, { location: `${remote(origin)}/b.md` }).end() : response.end("text"),
    ),
  );
  expect(String((await download(`${origin}/a.md`, 100)).bytes)).toBe("text");
  expect(seen).toEqual([`GET ${remote(origin)}/b.md`]);
});

it.each([
  ["*", "https://a.example", true],
  ["other.example, A.example", "https://b.a.example", true],
  [".a.example", "https://a.example", true],
  ["*.a.example", "https://b.a.example", true],
  ["a.example", "https://ba.example", false],
  ["a.example:443", "https://a.example", true],
  ["a.example:8443", "https://a.example", false],
  ["a.example 192.0.2.0/24", "https://192.0.2.7", true],
  ["2.7,192.0.3.0/24,192.0.2.0/99", "https://192.0.2.7", false],
  ["2001:db8::1", "https://[2001:db8::1]", true],
  ["[2001:db8::1]:8443", "https://[2001:db8::1]:8443", true],
])("NO_PROXY=%j exempts %s: %s", (list, address, exempt) => {
  vi.stubEnv("https_proxy", "proxy.example:3128");
  vi.stubEnv(exempt ? "NO_PROXY" : "no_proxy", list);
  expect(proxyVariableFor(new URL(address))).toBe(exempt ? undefined : "https_proxy");
});
