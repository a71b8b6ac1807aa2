CREATE TABLE "Review" (
    "runId" TEXT NOT NULL PRIMARY KEY,
    "mission" TEXT NOT NULL,
    "wp" TEXT,
    "effect" TEXT,
    "note" TEXT,
    CONSTRAINT "Review_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE INDEX "Review_mission_idx" ON "Review"("mission");
CREATE INDEX "Review_effect_idx" ON "Review"("effect");
