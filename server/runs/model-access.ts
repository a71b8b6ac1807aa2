import { quote } from "shell-quote";
import type { Order } from "@/server/audit/events";
import { InputError } from "@/server/platform/errors";
import { requiredModelSettings, type ModelSettings } from "@/server/platform/model/settings";
import { sandboxState } from "@/server/platform/sandbox/state";
import type { LoadedProject } from "@/server/projects/load-project";
import type { StandardRef } from "@/server/standards/provision-ref";
import { clearanceFor, type Clearance } from "@/server/standards/store/consent";
import type { Understanding } from "./understand";

export interface ModelAccess {
  settings: ModelSettings;
  consents: Clearance["consents"];
}

/** The standards whose text a run may show a model. The core's commands can read those that lie in the project. */
export function standardsShown(
  { config }: LoadedProject,
  { inquiries }: Understanding,
  withCore: boolean,
): StandardRef[] {
  return config.standards.filter(
    ({ id, path }) => inquiries.some(({ standard }) => standard.id === id) || (withCore && path !== undefined),
  );
}

/** Asked when a run is submitted, and again when it starts, since consent can be withdrawn meanwhile. */
export async function accessModel(
  { model, coder }: Order,
  project: LoadedProject,
  understanding: Understanding,
): Promise<ModelAccess | null> {
  if (!model) return null;
  const settings = requiredModelSettings();
  const withCore = coder.kind === "core";
  const sandbox = withCore ? await sandboxState() : null;
  if (sandbox?.kind === "MISSING") {
    throw new InputError(
      `The built-in coder needs a sandbox, and ${sandbox.reason}. ${sandbox.remedy} ` +
        "To let a model run commands with your own rights, set ONUS_SANDBOX=off.",
    );
  }
  const { consents, lacking } = await clearanceFor(settings.identity, standardsShown(project, understanding, withCore));
  const [first] = lacking;
  if (!first) return { settings, consents };
  const command = quote(["onus", "standard", "consent", first.id, "--revision", first.revision]);
  throw new InputError(
    `${first.id} ${first.revision} is licensed, and its text would be sent to ${settings.identity.endpoint}. ` +
      `Give consent on the Settings page or with \`${command}\`, mark it public, or run without the model.`,
  );
}
