CREATE TABLE "Summary" (
    "projectId" TEXT NOT NULL PRIMARY KEY REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "name" TEXT NOT NULL,
    "words" TEXT NOT NULL,
    "rank" INTEGER NOT NULL DEFAULT 0,
    "changes" INTEGER NOT NULL DEFAULT 1,
    "seen" INTEGER NOT NULL DEFAULT 0,
    "checkedAt" DATETIME,
    "dueAt" DATETIME NOT NULL,
    "claimedAt" DATETIME,
    "content" TEXT NOT NULL DEFAULT 'null'
);
CREATE INDEX "Summary_rank_name_projectId_idx" ON "Summary"("rank", "name", "projectId");
CREATE INDEX "Summary_name_projectId_idx" ON "Summary"("name", "projectId");
CREATE INDEX "Summary_dueAt_idx" ON "Summary"("dueAt");
