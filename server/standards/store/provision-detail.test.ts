import { describe, expect, it } from "vitest";
import { FRAME_STANDARD } from "@/tests/support/standard";
import { provisionDetail } from "./provision-detail";
import { addStandard } from "./standards";

const frame = { id: "FRAME", revision: "1" };
await addStandard({ ...frame, fileName: "frame.md", bytes: Buffer.from(FRAME_STANDARD), actor: "test" });

describe("a provision's detail", () => {
  it("says where each reference leads", async () => {
    const timer = await provisionDetail(frame, "Rule 4-1");
    expect((await provisionDetail(frame, "Rule 3-1")).references).toMatchObject([
      { kind: "provision", target: { provision: timer.instanceId } },
      { kind: "section", target: { section: "2" } },
      { kind: "document", words: "RFC 768", target: null },
    ]);
  });

  it("keeps a reference that leads nowhere", async () => {
    expect((await provisionDetail(frame, "Rule 8-1")).references).toMatchObject([{ label: "Rule 12-4", target: null }]);
  });

  it("leads from one record of a shared label to the other", async () => {
    const first = await provisionDetail(frame, "Rule 9-1");
    expect(first.text).toBe("A node shall log each reset.");
    expect(await provisionDetail(frame, first.namesakes[0]!.instanceId)).toMatchObject({
      text: "A node shall count each reset.",
      namesakes: [{ instanceId: first.instanceId }],
    });
  });

  it("is refused for an unknown name", async () => {
    await expect(provisionDetail(frame, "Rule 99-1")).rejects.toMatchObject({
      code: "NOT_FOUND",
      message: "FRAME 1 has no provision Rule 99-1.",
    });
  });
});
