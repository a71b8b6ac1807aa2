CREATE TABLE "Job" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "key" TEXT,
    "projectId" TEXT REFERENCES "Project" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    "input" TEXT NOT NULL DEFAULT 'null',
    "state" TEXT NOT NULL,
    "owner" TEXT,
    "heartbeatAt" DATETIME,
    "cancelRequested" BOOLEAN NOT NULL DEFAULT false,
    "progress" TEXT NOT NULL DEFAULT '{}',
    "failure" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" DATETIME
);
CREATE UNIQUE INDEX "Job_key_key" ON "Job"("key");
CREATE INDEX "Job_state_kind_createdAt_idx" ON "Job"("state", "kind", "createdAt");
CREATE INDEX "Job_endedAt_idx" ON "Job"("endedAt");

CREATE TABLE "JobFile" (
    "jobId" TEXT NOT NULL REFERENCES "Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "offset" INTEGER NOT NULL,
    "content" BLOB NOT NULL,
    PRIMARY KEY ("jobId", "offset")
);

CREATE TABLE "Listing" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "result" TEXT NOT NULL
);

INSERT INTO "Job" ("id", "kind", "projectId", "state", "owner", "heartbeatAt", "cancelRequested", "createdAt")
SELECT "id", 'run', "projectId", "state", "owner", "heartbeatAt", "cancelRequested", "createdAt"
FROM "Run" WHERE "state" IN ('QUEUED', 'RUNNING');
ALTER TABLE "Run" DROP COLUMN "owner";
ALTER TABLE "Run" DROP COLUMN "heartbeatAt";
