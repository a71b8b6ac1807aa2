import type { Order } from "@/server/audit/events";
import type { LoadedProject } from "@/server/catalog/load-project";
import type { PassContext } from "@/server/model/conversation";
import type { Pass } from "@/server/model/records";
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
