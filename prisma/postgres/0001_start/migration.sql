CREATE TABLE "Standard" (
    "id" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "sourceName" TEXT NOT NULL,
    "sourceDigest" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "document" TEXT NOT NULL,
    "source" BYTEA NOT NULL,
    PRIMARY KEY ("id", "revision")
);

CREATE TABLE "Project" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "path" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "example" TEXT,
    "removed" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX "Project_path_key" ON "Project"("path");

CREATE TABLE "Run" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL REFERENCES "Project" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    "request" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "order" TEXT NOT NULL,
    "verdict" TEXT,
    "outcome" TEXT,
    "owner" TEXT,
    "heartbeatAt" TIMESTAMP(3),
    "cancelRequested" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMP(3),
    "appliedAt" TIMESTAMP(3)
);
CREATE INDEX "Run_state_createdAt_idx" ON "Run"("state", "createdAt");
CREATE INDEX "Run_projectId_createdAt_idx" ON "Run"("projectId", "createdAt");
CREATE INDEX "Run_createdAt_idx" ON "Run"("createdAt");

CREATE TABLE "Chain" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "length" INTEGER NOT NULL,
    "head" TEXT NOT NULL
);

CREATE TABLE "Event" (
    "chainId" TEXT NOT NULL REFERENCES "Chain" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    "seq" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "at" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "previous" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    PRIMARY KEY ("chainId", "seq")
);
CREATE INDEX "Event_kind_chainId_seq_idx" ON "Event"("kind", "chainId", "seq");

CREATE TABLE "Artifact" (
    "digest" TEXT NOT NULL PRIMARY KEY,
    "content" BYTEA NOT NULL
);

CREATE TABLE "Licence" (
    "standardId" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    PRIMARY KEY ("standardId", "revision")
);

CREATE TABLE "Consent" (
    "standardId" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "endpoint" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY ("standardId", "revision", "endpoint")
);

CREATE TABLE "Review" (
    "runId" TEXT NOT NULL PRIMARY KEY REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    "mission" TEXT NOT NULL,
    "wp" TEXT,
    "effect" TEXT,
    "note" TEXT
);
CREATE INDEX "Review_mission_idx" ON "Review"("mission");
CREATE INDEX "Review_effect_idx" ON "Review"("effect");

CREATE TABLE "Correction" (
    "standardId" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "data" TEXT NOT NULL,
    "undone" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY ("standardId", "revision", "id")
);

CREATE TABLE "Seal" (
    "chainId" TEXT NOT NULL PRIMARY KEY,
    "publicKey" TEXT NOT NULL,
    "signature" TEXT NOT NULL
);

CREATE FUNCTION "refuse_change"() RETURNS trigger LANGUAGE plpgsql
AS $$ BEGIN RAISE EXCEPTION 'audit events are append-only'; END $$;
CREATE TRIGGER "Event_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "Event"
FOR EACH STATEMENT EXECUTE FUNCTION "refuse_change"();
CREATE TRIGGER "Seal_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "Seal"
FOR EACH STATEMENT EXECUTE FUNCTION "refuse_change"();
