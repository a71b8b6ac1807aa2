import { onTestFinished, vi } from "vitest";
import { startModel, type Protocol, type Script } from "./model-server";

export const CITES_THE_HEADER =
  'Rule 2.1-1: "The version field shall be 5."\nRule 2.1-2: "The lanes field shall contain exactly three entries."';

/** Configures a scripted model for the rest of the test. */
export async function useModel(script: Script, protocol: Protocol = "openai-compatible", env: object = {}) {
  const model = await startModel(protocol, script);
  for (const [name, value] of Object.entries({ ...model.env, ...env })) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    model.stop();
  });
  return model;
}
