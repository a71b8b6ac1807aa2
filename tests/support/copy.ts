import { SourceSnapshot } from "@/server/workspace/source-snapshot";
import { newFolder } from "./repository";

export const snapshotOf = (projectRoot: string, folder = newFolder()) =>
  SourceSnapshot.take({ projectRoot, folder, ignoredDependencies: [], signal: new AbortController().signal });

export const openCopy = async (projectRoot: string, folder?: string) =>
  (await snapshotOf(projectRoot, folder)).openCopy();
