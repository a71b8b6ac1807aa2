import { describe, expect, it } from "vitest";
import { Bindings } from "@/server/projects/config/bindings";
import { DEFAULT_CLOSURE_LIMITS } from "@/server/projects/config/config";
import { standardFrom } from "@/tests/support/standard";
import { buildPacket } from "./build-packet";
import { asksForChange, classifyRequest } from "./classify";
import { lookUpRequest } from "./lookup";

const wire = await standardFrom(
  `# Wire protocol
This replaces WIRE 3.1.
## 3 Sessions
### 3.1 Opening
A client MUST greet.
## 5 Frames
### 5.2 Size limits
A frame MUST be short. A frame MUST be whole.
### 5.3 Masking
A client MUST mask.
### 5.5 Control
#### 5.5.2 Ping
An endpoint MUST answer a ping.
### 5.8 Extensions
An extension MUST be agreed.
## 6 Client
### Delivery
A client MUST number each order.
## 7 Server
### Delivery
SWS_Dio_00074: A server shall drop a repeated order.

SWS_Dio_00075: A server shall log it.
`,
  "WIRE",
);

const CASES = {
  "a change": [
    "pls add pong replies per 5.5.2",
    "Cover SWS_Dio_00074 in Dio.c",
    "Print the close code as section 5.2 requires",
    "Populate length field (spec 5.2)",
    "Quote header values per 5.3",
    "List the extensions in the response, as 5.8 of the standard wants",
    "Handle masks as in cl. 5.3 of the standard",
    "implement 5.5.2",
    "can u make Close() echo the code like 5.3 says",
    "impelment pong acording to secton 5.5.2",
    "Enforce spec.md#size-limits",
    "Read section 5.2 and shorten frames",
    "Explain 5.2, then fix the encoder",
    "TODO: embed nonce for 5.3",
    "can u bring conn.go in line with 5.2?",
  ],
  "a verdict": [
    "this violates §5.2",
    "Are we compliant with 5.2?",
    "Does the encoder follow section 5.2?",
    "is 5.5.2 implemented?",
    "Is SWS_Dio_00074 met?",
    "Which rules of section 5 do we break?",
    "Why does conn.go fail 5.3?",
    "Check whether the parser conforms to the spec",
    "Section 5.3 says that frames are masked, but we never mask",
    "Pings are never answered (5.5.2)",
    "5.2 is broken",
    "is our Upgrader ok wrt 5.5.2",
    "why does Dial not mask? 5.3 requires it",
    "would be great if shutdown followed section 5.3",
    "What is missing for section 5?",
  ],
  NORMATIVE: [
    "What does 5.2 require?",
    "what does SWS_Dio_00074 mean",
    "Do we have to mask frames per 5.3?",
    "Must the server mask, according to cl. 5.3?",
    "Does a client mask under 5.3?",
    "Is 5.8 mandatory?",
    "whats 5.3 say about keys",
    "does the rfc let a server mask frames?",
    "Where is section 5.2 referenced?",
    "Summarise spec.md#size-limits",
    "Explain masking and key handling in section 5.3",
    "Compare section 5.2 and section 5.3",
    "Section 5.3 mentions masking. What is that? Thanks!",
    "I don't understand section 5.2",
    "Does the standard allow long frames?",
  ],
  IMPLEMENTATION: [
    "Update section 3 of the README",
    "Rewrite README.md section 5.2",
    "Shorten section 5 of our user guide",
    "Fix the link to README.md#masking",
    "Print the version at start-up",
    "Populate cache",
    "Retry for 5.2 seconds",
    "Upgrade pytest 5.3",
    "Raise the limit to 5.5",
  ],
  GENERAL: [
    "The parser is slow",
    "Tell me where the timer lives",
    "thanks a lot",
    "What is in section 3 of the README?",
  ],
};

describe("requests as engineers type them", () => {
  const kindOf = (request) => {
    const { class: name } = classifyRequest(request, [wire]);
    return name !== "MIXED" ? name : asksForChange(request, [wire]) ? "a change" : "a verdict";
  };
  it.each(Object.entries(CASES).flatMap(([kind, requests]) => requests.map((request) => [request, kind])))(
    "%s: %s",
    (request, kind) => expect(kindOf(request)).toBe(kind),
  );

  const setOf = (request) =>
    buildPacket({
      standard: wire,
      prePass: lookUpRequest(request, wire),
      bindings: new Bindings([], []),
      limits: DEFAULT_CLOSURE_LIMITS,
    }).set;
  it.each([
    ["Implement section 5 except 5.8", "5.2-1 5.2-2 5.3-1 5.5.2-1"],
    ["Implement section 5 but skip 5.2", "5.3-1 5.5.2-1 5.8-1"],
    ["Implement section 5, except for 5.2 and 5.8", "5.3-1 5.5.2-1"],
    ["Implement §5 but not section 5.2 and section 5.5, and section 3", "3.1-1 5.3-1 5.8-1"],
    ["Implement section 5.2 apart from Requirement 5.2-1", "5.2-2"],
    ["Implement section 5.2 without breaking section 5.3", "5.2-1 5.2-2 5.3-1"],
    ["Meet cl. 5.3 and cl 5.8", "5.3-1 5.8-1"],
    ["Meet https://example.com/wire.html#section-5.3, and spec.md#58-extensions.", "5.3-1 5.8-1"],
    ["Meet WIRE 3.1 section 5.3", "5.3-1"],
    ["Make it WIRE 3.1 compliant, per 5.3", "5.3-1"],
    ["Make it WIRE 4.0 compliant, per 5.3", "5.3-1"],
    ["Meet WIRE 5.3", "5.3-1"],
    ["Meet section 5.3, and say so in section 3 of the README", "5.3-1"],
    ['Meet section "Client > Delivery"', "delivery-1"],
    ["Meet the Delivery section of Client", "delivery-1"],
  ])("%s names %s", (request, labels) => {
    const { constraints, coverage } = setOf(request);
    expect(constraints.map(({ label }) => label.replace("Requirement ", "")).join(" ")).toBe(labels);
    expect(coverage.reason).toBeNull();
  });

  it.each([
    ["Meet the Delivery section", /fits 2 sections/, 'section "Client > Delivery", section "Server > Delivery"'],
    ["Meet 5.3 and spec.md#timers", /does not have/, "timers"],
    ["Meet section 5 except section 5.9", /does not have/, "5.9"],
  ])("%s is not guessed at", (request, reason, step) => {
    expect(setOf(request).coverage.gaps).toMatchObject([
      { reason: expect.stringMatching(reason), nextStep: expect.stringContaining(step) },
    ]);
  });
});
