import { uniqueBy } from "@/server/platform/collections";
import { digestOf } from "@/server/platform/digest";
import type { Correction } from "@/server/standards/corrections/correction";
import { correctionsIn, readCorrectionsFile, type CorrectionsFile } from "@/server/standards/corrections/file";
import { correctionId } from "@/server/standards/corrections/identity";
import { correctionsInForce } from "@/server/standards/corrections/store/rows";
import type { StandardRef } from "@/server/standards/provision-ref";
import type { BoundStandard, ProjectConfig } from "./config/config";
import { readConfigFile } from "./config/config-file";

/** Everything outside the source that decides a project's verdicts. */
export interface Governing {
  config: ProjectConfig;
  /** Of the text of `onus.json`. */
  version: string;
  correctionsFile: CorrectionsFile;
  bound: (BoundStandard & { corrections: Correction[] })[];
  /** A loaded project's, which runs record and staleness compares, also covers its annotations. */
  digest: string;
}

/** The file's come first, so that they stand wherever the database disagrees. */
export async function combinedCorrections(file: CorrectionsFile, ref: StandardRef): Promise<Correction[]> {
  return uniqueBy([...correctionsIn(file, ref), ...(await correctionsInForce(ref))], correctionId);
}

export async function readGoverning(root: string): Promise<Governing> {
  const { config, version } = await readConfigFile(root);
  const correctionsFile = await readCorrectionsFile(root);
  const bound = await Promise.all(
    config.standards.map(async (each) => ({ ...each, corrections: await combinedCorrections(correctionsFile, each) })),
  );
  return governingOf({ config, version, correctionsFile, bound });
}

export function governingOf({ config, version, correctionsFile, bound }: Omit<Governing, "digest">): Governing {
  const ids = bound.map(({ corrections }) => corrections.map(correctionId));
  const digest = digestOf({ ...config, corrections: ids.flat().length > 0 ? ids : undefined });
  return { config, version, correctionsFile, bound, digest };
}
