import { classifyRequest, type Classification } from "@/server/engine/packet/classify";
import { joinPackets } from "@/server/engine/packet/join-packets";
import type { Citation, ConstraintSet } from "@/server/engine/packet/packet";
import { InputError } from "@/server/platform/errors";
import { repositoryRoot } from "@/server/platform/git/repository";
import { modelState } from "@/server/platform/model/settings";
import { loadProjectToJudge, type LoadedProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { excerptOf, type Excerpt, type StandardRef } from "@/server/standards/provision-ref";
import { provisionsLike } from "@/server/standards/search";
import { clearanceFor } from "@/server/standards/store/consent";
import { standardsShown } from "./model-access";
import { checkedRequest } from "./submit";
import { packetFor, understandRequest } from "./understand";

const SUGGESTIONS = 5;

export interface Preview extends Classification {
  /** What the request names. */
  citations: Citation[];
  /** The packet that those alone would give. */
  set: ConstraintSet | null;
  /** For a request that names nothing: provisions with like words. They never enter a packet. */
  suggestions: Excerpt[];
  /** Licensed standards that need consent before the configured model may take part. */
  needsConsent: StandardRef[];
  /** Why it could not be run as it stands. */
  problem: string | null;
}

/** What a run would make of a request. Stores no run. */
export async function previewRequest(given: Project, text: string, actor: string): Promise<Preview> {
  const request = checkedRequest(text);
  await repositoryRoot(given.repository);
  return previewOn(await loadProjectToJudge(given, actor), request);
}

/** The same, by rules that have been read already. */
export async function previewOn(project: LoadedProject, text: string): Promise<Preview> {
  const request = checkedRequest(text);
  const bare = {
    ...classifyRequest(request, project.standards),
    citations: [],
    set: null,
    suggestions: [],
    needsConsent: [],
    problem: null,
  };
  try {
    const understanding = understandRequest(request, project);
    const { model } = modelState();
    const shown = standardsShown(project, understanding, understanding.classification.class !== "NORMATIVE");
    const needsConsent = model ? (await clearanceFor(model, shown)).lacking : [];
    const { inquiries } = understanding;
    const citations = inquiries.flatMap(({ named }) => named.citations);
    const packet = joinPackets(inquiries.map((inquiry) => packetFor(project, inquiry, inquiry.named)));
    const alike = (citations.length > 0 ? [] : inquiries).flatMap(({ standard }) =>
      provisionsLike(standard, request)
        .slice(0, SUGGESTIONS)
        .map((each) => excerptOf(standard, each)),
    );
    return { ...bare, needsConsent, citations, set: packet?.set ?? null, suggestions: alike };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...bare, problem: error.message };
  }
}
