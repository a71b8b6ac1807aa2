ALTER TABLE "Job" ADD COLUMN "cancelledBy" TEXT;

CREATE TABLE "Receipt" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "owner" TEXT NOT NULL,
    "heartbeatAt" TIMESTAMP(3) NOT NULL,
    "answer" BYTEA
);

CREATE INDEX "Receipt_heartbeatAt_idx" ON "Receipt"("heartbeatAt");
