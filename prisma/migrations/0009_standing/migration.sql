CREATE TABLE "Standing" (
    "projectId" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "standardId" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "entries" TEXT NOT NULL,
    PRIMARY KEY ("projectId", "part", "standardId", "revision")
);

-- Earlier runs are entered from their trails, when their project's standing is first read.
ALTER TABLE "Run" ADD COLUMN "inStanding" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "Run_projectId_inStanding_idx" ON "Run"("projectId", "inStanding");
