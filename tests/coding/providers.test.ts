import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterEach, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { diagnose } from "@/server/platform/doctor";
import { Conversation } from "@/server/platform/model/conversation";
import { requiredModelSettings } from "@/server/platform/model/settings";
import { testConnection } from "@/server/platform/model/test-connection";
import { defineTool } from "@/server/platform/model/tool";
import { listen } from "../support/listen";
import { useModel } from "../support/model";
import { MODEL_KEY, PINGS, PROTOCOLS } from "../support/model-server";
import { PROVIDERS } from "../support/providers";

afterEach(() => void vi.unstubAllEnvs());

function configure(env) {
  for (const [name, value] of Object.entries({ ONUS_MODEL: "m", ONUS_MODEL_KEY: MODEL_KEY, ...env }))
    vi.stubEnv(name, value);
  return requiredModelSettings();
}

/** Takes a conversation with a stand-in to its answer, and gives the requests and their statuses. */
async function talkTo(name, path, env = {}, outputs = []) {
  const [bodies, statuses] = [[], []];
  const server = createServer(async (request, response) => {
    bodies.push(await json(request));
    const [status, reply] = PROVIDERS[name](request.url, request.headers, bodies.at(-1));
    statuses.push(status);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  const settings = configure({ ONUS_MODEL_URL: (await listen(server)) + path, ...env });
  const ping = defineTool(
    { name: "ping", description: "Pings.", schema: z.object({ word: z.string().optional() }) },
    () => {
      return { outcome: "DONE", effect: "pinged", output: outputs.shift() ?? "pinged" };
    },
  );
  const listener = { toolUsed: vi.fn(), replyRefused: vi.fn(), modelUsed: vi.fn() };
  const conversation = new Conversation({ settings, listener, signal: new AbortController().signal }, "Ping.", [ping]);
  conversation.say("Ping twice.");
  let reply;
  while ((reply = await conversation.ask({ withTools: true })).kind === "CALLS") await conversation.answer(reply.calls);
  expect(reply).toEqual({ kind: "ANSWER", text: "done" });
  return { bodies, statuses };
}

describe("two tool turns", () => {
  it.each([
    ["gemini", "/v1beta/openai/", "google"],
    ["gemini", "/v1beta/openai/", ""],
    ["groq", "", "groq"],
    ["groq", "/openai/v1", ""],
    ["cerebras", "/v1", "cerebras"],
    ["cerebras", "/v1", ""],
    ["deepSeek", "/v1", ""],
  ])("pass with %s at %j as the provider %j, with no refusal", async (name, path, provider) => {
    const { bodies, statuses } = await talkTo(name, path, {
      ONUS_MODEL_PROVIDER: provider,
      ONUS_MODEL: "gemini-3-pro",
    });
    expect(statuses).toEqual([200, 200, 200]);
    if (name !== "gemini")
      expect(bodies[2].messages[2]).toMatchObject({
        [name === "deepSeek" ? "reasoning_content" : "reasoning"]: "I should ping.",
      });
  });

  it("pass without the reasoning where a server refuses its own", async () => {
    expect((await talkTo("validating", "/v1")).statuses).toEqual([200, 400, 200, 400, 200]);
  });

  it("pass with OpenAI, which is told to keep nothing, and gets its reasoning back", async () => {
    const env = { ONUS_MODEL_PROVIDER: "openai", ONUS_MODEL: "gpt-5.5", ONUS_MODEL_MAX_TOKENS: "900" };
    const { bodies } = await talkTo("openAi", "/v1", env);
    expect(bodies).toMatchObject(Array(3).fill({ store: false, max_output_tokens: 900, tools: [{ strict: false }] }));
    expect(bodies[2].input.filter(({ encrypted_content }) => encrypted_content)).toHaveLength(2);
  });

  it("pass with max_completion_tokens, once a server has asked for that", async () => {
    const { bodies, statuses } = await talkTo("openAiChat", "/v1", { ONUS_MODEL_MAX_TOKENS: "900" });
    expect(statuses).toEqual([400, 200, 200, 200]);
    expect(bodies).toMatchObject([{ max_tokens: 900 }, ...Array(3).fill({ max_completion_tokens: 900 })]);
  });

  it("pass with Claude's thinking as it came, and with room for it", async () => {
    const { bodies, statuses } = await talkTo("claude", "", {
      ONUS_MODEL_PROVIDER: "anthropic",
      ONUS_MODEL: "claude-opus-5-5",
    });
    expect(statuses).toEqual([200, 200, 200]);
    expect(bodies[2].messages[3].content.map(({ type }) => type)).toEqual([
      "thinking",
      "redacted_thinking",
      "tool_use",
    ]);
    expect(bodies[2].max_tokens).toBe(16_384);
  });

  it("pass without Claude's thinking once the output before it was shortened", async () => {
    const outputs = ["a".repeat(12_000), "b".repeat(12_000)];
    const { statuses } = await talkTo("claude", "", { ONUS_MODEL_PROVIDER: "anthropic" }, outputs);
    expect(statuses).toEqual([200, 200, 400, 400, 200]);
  });
});

it.each([
  ["https://generativelanguage.googleapis.com/v1beta/openai/chat/completions", "", "google", "/v1beta"],
  ["https://generativelanguage.googleapis.com", "", "google", "/v1beta"],
  ["https://api.groq.com/openai/v1/", "openai-compatible", "groq", "/openai/v1"],
  ["https://api.cerebras.ai", "", "cerebras", "/v1"],
  ["https://eu.api.openai.com/v1/responses", "", "openai", "/v1"],
  ["https://api.anthropic.com/v1/", "", "anthropic", "/v1"],
  ["https://api.groq.com.example/v1", "", "openai-compatible", "/v1"],
  ["https://gateway.example/claude/v1", "anthropic", "anthropic", "/claude/v1"],
])("reads %s, given as %j, as %s at the endpoint that has the consent", (url, given, provider, path) => {
  const endpoint = new URL(url).origin;
  expect(configure({ ONUS_MODEL_URL: url, ONUS_MODEL_PROVIDER: given })).toMatchObject({
    identity: { provider, endpoint, local: false },
    baseUrl: endpoint + path,
  });
});

it.each([
  [PINGS, "OK", /calls tools, two turns in a row/],
  [[PINGS[0], "done"], "WARNING", /did not make the second call/],
  [
    [PINGS[0], PINGS[1], { status: 400, text: "No third." }],
    "WARNING",
    /after the result of a tool call, .* 400 \(No third\.\)/,
  ],
])("the doctor tries two tool turns: %#", async (coding, state, detail) => {
  await useModel({ coding });
  expect((await diagnose()).find(({ name }) => name === "model")).toMatchObject({
    state,
    detail: expect.stringMatching(detail),
  });
});

async function reasonFor(status, body, protocol = "openai-compatible") {
  const { origin } = await useModel(
    { coding: [{ status, raw: typeof body === "string" ? body : JSON.stringify(body) }] },
    protocol,
  );
  return (await testConnection(configure({ ONUS_MODEL_URL: `${origin}/v1?code=query-secret` }))).reason;
}

describe.each(PROTOCOLS)("an error's text over %s", (protocol) => {
  it.each([
    [400, [{ error: { code: 400, message: "No such model.", status: "NOT_FOUND" } }], "No such model."],
    [400, { message: "No such model.", code: 7 }, "No such model."],
    [404, { error: "No such model." }, "No such model."],
    [
      422,
      { detail: [{ loc: ["body", "tools"], msg: "Not allowed", input: "licensed words" }] },
      "body.tools: Not allowed",
    ],
    [
      400,
      { error: { message: "Provider failed", metadata: { raw: '{"message":"No credit"}' } } },
      "Provider failed: No credit",
    ],
    [400, { fault: "odd" }, '{"fault":"odd"}'],
    [502, "<html><style>p{}</style><h1>Upstream\n is down</h1></html>", "Upstream is down"],
    [200, { error: { message: "No credit" } }, "No credit"],
    [403, `${MODEL_KEY} cannot POST /v1?code=query-secret`, "[redacted] cannot POST /v1?code=[redacted]"],
    [413, "Over 6000 tokens a minute", "Over 6000 tokens a minute"],
  ])("is kept from a %i with %j", async (status, body, text) => {
    expect(await reasonFor(status, body, protocol)).toContain(`(${text})`);
  });
});

describe("a full context", () => {
  it.each([
    "Please reduce the length of the messages or completion.",
    "Input length 9000 exceeds the maximum allowed input length of 8000 tokens.",
    "prompt token count of 9000 exceeds the limit of 8000",
    "Your request exceeded model token limit: 8000 (requested: 9000)",
    "Range of input length should be [1, 8000]",
    "Prompt too long",
    "Prompt exceeds max length",
    "number of input tokens (9000) has exceeded max_prompt_tokens (8000) limit.",
    "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8000.",
    "The decoder prompt (length 9000) is longer than the maximum model length of 8000.",
  ])("is told by %j", async (text) => {
    expect(await reasonFor(400, { error: { message: text } })).toBe(`the model's context is full (${text})`);
  });

  it.each([
    [429, { error: { message: "Too many tokens, please wait." } }],
    [400, { error: { message: "max_tokens must be greater than 0" } }],
    [200, { text: "The context window is a buffer." }],
  ])("is not told by a %i with %j", async (status, body) => {
    expect(await reasonFor(status, body)).toMatch(/^http:\S+ (answered|sent a malformed reply)/);
  });
});
