CREATE TABLE "Archived" (
    "runId" TEXT NOT NULL PRIMARY KEY,
    "seq" INTEGER NOT NULL
);
ALTER TABLE "Artifact" ADD COLUMN "savedAt" DATETIME;

-- A run's trail and remarks may go once the installation's trail says that it was archived, and nothing else may.
CREATE VIEW "Released" AS SELECT "runId" FROM "Archived"
JOIN "Event" ON "chainId" = 'site' AND "Event"."seq" = "Archived"."seq"
WHERE "kind" = 'run.archived' AND "data" ->> 'runId' = "runId" AND "runId" <> 'site';

DROP TRIGGER "Event_no_delete";
CREATE TRIGGER "Event_no_delete" BEFORE DELETE ON "Event"
WHEN NOT EXISTS (SELECT 1 FROM "Released" WHERE "runId" = replace(OLD."chainId", 'review:', ''))
BEGIN SELECT RAISE(ABORT, 'audit events are append-only'); END;
DROP TRIGGER "Seal_no_delete";
CREATE TRIGGER "Seal_no_delete" BEFORE DELETE ON "Seal"
WHEN NOT EXISTS (SELECT 1 FROM "Released" WHERE "runId" = OLD."chainId")
BEGIN SELECT RAISE(ABORT, 'audit events are append-only'); END;
