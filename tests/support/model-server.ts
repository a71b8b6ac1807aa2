import { once } from "node:events";
import { createServer } from "node:http";
import { text as bodyOf } from "node:stream/consumers";

export const PROTOCOLS = ["openai-compatible", "anthropic"] as const;
export type Protocol = (typeof PROTOCOLS)[number];
export const MODEL_KEY = "sk-test-4f9a0c7e51d2";

/** A request as the server got it. `text` is all that the model would read. */
export interface Sent {
  pass: Pass;
  path: string;
  key: string | undefined;
  tools: string[];
  text: string;
  /** The newest message. */
  last: string;
}

interface Reply {
  text?: string;
  /** Arguments given as a string are sent as they are. */
  calls?: [name: string, input: object | string][];
  truncated?: boolean;
  status?: number;
  headers?: Record<string, string>;
  raw?: string;
  hang?: boolean;
}
type Given = string | Reply;
export type Step = Given | ((sent: Sent) => Given | Promise<Given>);
const ROLES = {
  prePass: /You read the standard/,
  postCheck: /You review source/,
  author: /Role: author/,
  challenger: /Role: challenger/,
  coding: /^/,
};
type Pass = keyof typeof ROLES;
/** A pass repeats its last step once it has no more. */
export type Script = Partial<Record<Pass, Step[]>>;

export const call = (name: string, input: object | string): Reply => ({ calls: [[name, input]] });
/** Passes the connection test. */
export const PINGS = [call("ping", { word: "onus" }), call("ping", { word: "pong" }), "done"];
export const writes = (path: string, content: string) => call("write_file", { path, content });

const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

const BODIES = {
  "openai-compatible": ({ text, calls, truncated }: Reply, id: number) => ({
    choices: [
      {
        index: 0,
        finish_reason: truncated ? "length" : calls ? "tool_calls" : "stop",
        message: {
          role: "assistant",
          content: text ?? null,
          tool_calls: calls?.map(([name, input], index) => ({
            id: `call_${id}_${index}`,
            type: "function",
            function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
          })),
        },
      },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 10 },
  }),
  anthropic: ({ text, calls = [], truncated }: Reply, id: number) => ({
    type: "message",
    role: "assistant",
    stop_reason: truncated ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn",
    content: [
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map(([name, input], index) => ({ type: "tool_use", id: `toolu_${id}_${index}`, name, input })),
    ],
    usage: { input_tokens: 100, output_tokens: 10 },
  }),
};

/** A model that follows a script, behind either protocol on loopback. */
export async function startModel(protocol: Protocol, initial: Script) {
  let script = initial;
  const sent: Sent[] = [];
  const of = (pass: Pass) => sent.filter((each) => each.pass === pass);
  const server = createServer(async (request, response) => {
    const body = JSON.parse(await bodyOf(request));
    const text = stringsIn([body.system, body.messages]).join("\n");
    const pass = (Object.keys(ROLES) as Pass[]).find((each) => ROLES[each].test(text))!;
    const steps = script[pass] ?? ['{"findings": []}'];
    const step = steps[Math.min(of(pass).length, steps.length - 1)];
    sent.push({
      pass,
      path: request.url!,
      key: request.headers.authorization?.replace("Bearer ", "") ?? (request.headers["x-api-key"] as string),
      tools: (body.tools ?? []).map((tool) => tool.name ?? tool.function.name),
      text,
      last: stringsIn(body.messages.at(-1)).join("\n"),
    });
    const given = typeof step === "function" ? await step(sent.at(-1)!) : step;
    const reply = typeof given === "string" ? { text: given } : given;
    if (reply.hang) return;
    const error = { type: "error", error: { type: "error", message: reply.text ?? "It went wrong" } };
    response
      .writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers })
      .end(reply.raw ?? JSON.stringify(reply.status ? error : BODIES[protocol](reply, sent.length)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
  return {
    origin,
    sent,
    of,
    env: {
      ONUS_MODEL: "scripted",
      ONUS_MODEL_URL: `${origin}/v1`,
      ONUS_MODEL_PROVIDER: protocol,
      ONUS_MODEL_KEY: MODEL_KEY,
    },
    restart(next: Script) {
      script = next;
      sent.length = 0;
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
