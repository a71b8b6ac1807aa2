// Stand-ins for hosted models. Each refuses what its provider is documented to refuse, in that provider's words.
import { createHash } from "node:crypto";
import { MODEL_KEY } from "./model-server";

/** What the model says after so many tool results: a call with this word, and in the end no call. */
const WORDS = ["onus", "pong"];
const idAt = (turn) => `call_${turn}`;
const signatureAt = (turn) => `c2lnbmF0dXJl${turn}`;
const openAiError = (message) => ({ error: { message, type: "invalid_request_error" } });
const NO_SIGNATURE = "Function call is missing a thought_signature in functionCall parts.";
const googleError = (message) => ({ error: { code: 400, message, status: "INVALID_ARGUMENT" } });

/** Chat Completions. `adds` is what a reply holds beyond the protocol, and `refusal` judges the request. */
function chat({ path = "/v1", adds = () => ({}), addsToCall = () => ({}), refusal }) {
  return (url, headers, body) => {
    if (url !== `${path}/chat/completions`) return [404, {}];
    if (headers.authorization !== `Bearer ${MODEL_KEY}`) return [401, {}];
    const turns = body.messages.filter(({ role }) => role === "assistant");
    const refused = refusal(turns, body);
    if (refused) return [400, refused];
    const word = WORDS[turns.length];
    const call = {
      id: idAt(turns.length),
      type: "function",
      function: { name: "ping", arguments: JSON.stringify({ word }) },
    };
    const said = word ? { content: null, tool_calls: [{ ...call, ...addsToCall(turns.length) }] } : { content: "done" };
    const message = { role: "assistant", ...said, ...adds() };
    return [200, { choices: [{ index: 0, finish_reason: word ? "tool_calls" : "stop", message }] }];
  };
}

function strayField(turns, known) {
  return turns.flatMap(Object.keys).find((field) => !["role", "content", "tool_calls", ...known].includes(field));
}

const groq = chat({
  path: "/openai/v1",
  adds: () => ({ reasoning: "I should ping." }),
  refusal: (turns, _, field = strayField(turns, ["reasoning"])) =>
    field &&
    openAiError(
      `'messages.2' : for 'role:assistant' the following must be satisfied[('messages.2' : property '${field}' is unsupported)]`,
    ),
});

const cerebras = chat({
  adds: () => ({ reasoning: "I should ping." }),
  refusal: (turns, _, field = strayField(turns, ["reasoning"])) =>
    field && {
      message: `messages.2.assistant.${field}: property 'messages.2.assistant.${field}' is unsupported`,
      type: "invalid_request_error",
      param: "validation_error",
      code: "wrong_api_format",
    },
});

const deepSeek = chat({
  adds: () => ({ reasoning_content: "I should ping." }),
  refusal: (turns) =>
    turns.some((turn) => !turn.reasoning_content) &&
    openAiError("The `reasoning_content` in the thinking mode must be passed back to the API."),
});

/** A server that checks requests with Pydantic, and takes back no reasoning. */
const validating = chat({
  adds: () => ({ reasoning_content: "I should ping." }),
  refusal: (turns, _, field = strayField(turns, [])) =>
    field && { detail: [{ loc: ["body", "messages", 2, field], msg: "Extra inputs are not permitted" }] },
});

const geminiChat = chat({
  path: "/v1beta/openai",
  addsToCall: (turn) => ({ extra_content: { google: { thought_signature: signatureAt(turn) } } }),
  refusal: (turns) =>
    turns.some((turn, at) => turn.tool_calls[0].extra_content?.google.thought_signature !== signatureAt(at)) && [
      googleError(NO_SIGNATURE),
    ],
});

const openAiChat = chat({
  refusal: (_, body) =>
    "max_tokens" in body &&
    openAiError(
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    ),
});

function gemini(url, headers, body) {
  if (!/^\/v1beta\/models\/[\w.-]+:generateContent$/.test(url)) return geminiChat(url, headers, body);
  if (headers["x-goog-api-key"] !== MODEL_KEY) return [400, googleError("API key not valid.")];
  const turns = body.contents.filter(({ role }) => role === "model");
  if (turns.some(({ parts }, at) => parts.find((part) => part.functionCall).thoughtSignature !== signatureAt(at)))
    return [400, googleError(NO_SIGNATURE)];
  const word = WORDS[turns.length];
  const part = word ? { functionCall: { name: "ping", args: { word } } } : { text: "done" };
  const content = { role: "model", parts: [{ ...part, thoughtSignature: signatureAt(turns.length) }] };
  return [200, { candidates: [{ content, finishReason: "STOP" }] }];
}

function openAi(url, headers, body) {
  if (url !== "/v1/responses")
    return [
      400,
      openAiError("Function tools with reasoning_effort are not supported for gpt-5.5 in /v1/chat/completions."),
    ];
  if (headers.authorization !== `Bearer ${MODEL_KEY}`) return [401, {}];
  const unknown = ["max_tokens", "max_completion_tokens", "messages"].find((field) => field in body);
  if (unknown) return [400, openAiError(`Unknown parameter: '${unknown}'.`)];
  const needsStore = ({ type, encrypted_content }) =>
    type === "item_reference" || (type === "reasoning" && !encrypted_content);
  if (body.store === false && body.input.some(needsStore))
    return [404, openAiError("Item not found. Items are not persisted when `store` is set to false.")];
  const turn = body.input.filter(({ type }) => type === "function_call_output").length;
  const word = WORDS[turn];
  const thought = { type: "reasoning", id: `rs_${turn}`, summary: [], encrypted_content: signatureAt(turn) };
  const said = word
    ? {
        type: "function_call",
        id: `fc_${turn}`,
        call_id: idAt(turn),
        name: "ping",
        arguments: JSON.stringify({ word }),
      }
    : {
        type: "message",
        id: "msg",
        role: "assistant",
        content: [{ type: "output_text", text: "done", annotations: [] }],
      };
  return [
    200,
    {
      id: "resp",
      created_at: 1,
      model: body.model,
      output: [thought, said],
      usage: { input_tokens: 1, output_tokens: 1 },
    },
  ];
}

/** A thinking block is signed together with all that came before it, but for other thinking. Its text may be empty. */
function claude(url, headers, body) {
  const refuse = (message) => [400, { type: "error", error: { type: "invalid_request_error", message } }];
  if (url !== "/v1/messages") return [404, {}];
  if (headers["x-api-key"] !== MODEL_KEY) return [401, {}];
  if (!body.max_tokens) return refuse("max_tokens: Field required");
  const signed = (messages) => {
    const said = messages.map(({ content }) => content.filter(({ type }) => !type.includes("thinking")));
    return createHash("sha256")
      .update(JSON.stringify([body.system, body.tools, said]))
      .digest("base64");
  };
  if (JSON.stringify(body.messages).length > 20_000) return refuse("prompt is too long: 5001 tokens > 5000 maximum");
  const moved = body.messages.findIndex(({ content }, at) =>
    content.some(({ type, signature }) => type === "thinking" && signature !== signed(body.messages.slice(0, at))),
  );
  if (moved >= 0)
    return refuse(
      `messages.${moved}.content.0: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`,
    );
  const turn = body.messages.filter(({ role }) => role === "assistant").length;
  const word = WORDS[turn];
  const content = [
    { type: "thinking", thinking: "", signature: signed(body.messages) },
    { type: "redacted_thinking", data: signatureAt(turn) },
    word ? { type: "tool_use", id: idAt(turn), name: "ping", input: { word } } : { type: "text", text: "done" },
  ];
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [200, { type: "message", role: "assistant", stop_reason: word ? "tool_use" : "end_turn", content, usage }];
}

export const PROVIDERS = { groq, cerebras, deepSeek, validating, gemini, openAiChat, openAi, claude };
