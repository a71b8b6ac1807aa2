import type { Order } from "@/server/audit/events";
import type { PassContext } from "@/server/platform/model/conversation";
import type { Pass } from "@/server/platform/model/records";
import type { LoadedProject } from "@/server/projects/load-project";
import { accessModel } from "../model-access";
import type { RunLog } from "../run-log";
import type { Understanding } from "../understand";

/** The run's model, as each pass gets it. */
export type RunModel = (pass: Pass) => PassContext;

/** Null for a run that uses none. */
export async function openModel(
  log: RunLog,
  order: Order,
  project: LoadedProject,
  understanding: Understanding,
): Promise<RunModel | null> {
  const access = await accessModel(order, project, understanding);
  if (!access) return null;
  const { settings, consents } = access;
  await log.record([{ kind: "model.chosen", model: settings.identity, consents }]);
  return (pass) => ({
    settings,
    signal: log.signal,
    listener: {
      toolUsed: (use) => log.record([{ kind: "tool.used", pass, use }]),
      replyRefused: (fault, text) => log.record([{ kind: "reply.refused", pass, fault, text }]),
      modelUsed: (usage) => log.recordEvenIfStopped([{ kind: "model.used", pass, usage }]),
    },
  });
}
