-- The view's condition must be the index's, word for word, or the index is not used.
CREATE INDEX "Event_milestones_idx" ON "Event"("at", "chainId", "seq", "kind")
WHERE "chainId" = 'site' OR substr("chainId", 1, 7) = 'review:'
  OR "kind" IN ('run.queued', 'regression.found', 'verdict.reached', 'run.closed');
CREATE VIEW "Milestone" AS SELECT * FROM "Event"
WHERE "chainId" = 'site' OR substr("chainId", 1, 7) = 'review:'
  OR "kind" IN ('run.queued', 'regression.found', 'verdict.reached', 'run.closed');

CREATE INDEX "Standard_createdAt_idx" ON "Standard"("createdAt");
-- Lists are in this order, and a page would otherwise sort every run.
DROP INDEX "Run_createdAt_idx";
DROP INDEX "Run_projectId_createdAt_idx";
CREATE INDEX "Run_createdAt_id_idx" ON "Run"("createdAt", "id");
CREATE INDEX "Run_projectId_createdAt_id_idx" ON "Run"("projectId", "createdAt", "id");
