import type { Installation } from "./installation";

const TERN = { id: "TERN", revision: "1" };
const RULE = "Rule 3.1-1";

const runOf = ({ runIds }: Installation, index: number = 0): string => runIds[index] ?? "";

/** Each list and detail request, with the page sizes that the screens ask for. */
export const REQUESTS: Record<string, (on: Installation) => Promise<unknown>> = {
  "runs.list": ({ api }) => api.runs.list.query({ limit: 25 }),
  "runs.list of a project": ({ api, projectId }) => api.runs.list.query({ projectId, limit: 4 }),
  "overview.projects": ({ api }) => api.overview.projects.query({}),
  "runs.get": (on) => on.api.runs.get.query({ id: runOf(on) }),
  "runs.freshness": (on) => on.api.runs.freshness.query({ id: runOf(on) }),
  "runs.diff": (on) => on.api.runs.diff.query({ id: runOf(on) }),
  "audit.trail of a run": (on) => on.api.audit.trail.query({ runId: runOf(on), limit: 100 }),
  "audit.trail across runs": ({ api }) => api.audit.trail.query({ limit: 50 }),
  "audit.trail across runs, searched": ({ api }) => api.audit.trail.query({ search: "checksum", limit: 50 }),
  "audit.check": (on) => on.api.audit.check.query({ runId: runOf(on) }),
  "audit.remarks": (on) => on.api.audit.remarks.query({ runId: runOf(on) }),
  "compare.get": (on) => on.api.compare.get.query({ a: runOf(on), b: runOf(on, 1) }),
  "projects.list": ({ api }) => api.projects.list.query(),
  "projects.get": ({ api, projectId }) => api.projects.get.query({ id: projectId }),
  "matrix.get": ({ api, projectId }) => api.matrix.get.query({ projectId }),
  "standards.list": ({ api }) => api.standards.list.query(),
  "standards.outline": ({ api }) => api.standards.outline.query(TERN),
  "standards.part": ({ api }) => api.standards.part.query({ ...TERN, part: 0 }),
  "standards.provision": ({ api }) => api.standards.provision.query({ ...TERN, name: RULE }),
  "standards.search": ({ api }) => api.standards.search.query({ standards: [TERN], text: "checksum" }),
  "settings.terms": ({ api }) => api.settings.terms.query(),
  "palette.search": ({ api }) => api.palette.search.query({ text: "checksum" }),
  "boards.list": ({ api }) => api.boards.list.query(),
  "boards.missions": ({ api, board }) => api.boards.missions.query(board),
  "boards.mission": ({ api, board }) => api.boards.mission.query(board),
  "reviews.list": ({ api, board }) => api.reviews.list.query(board),
};
