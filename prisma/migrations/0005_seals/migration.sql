CREATE TABLE "Seal" (
    "chainId" TEXT NOT NULL PRIMARY KEY,
    "publicKey" TEXT NOT NULL,
    "signature" TEXT NOT NULL
);
CREATE TRIGGER "Seal_no_update" BEFORE UPDATE ON "Seal"
BEGIN SELECT RAISE(ABORT, 'audit events are append-only'); END;
CREATE TRIGGER "Seal_no_delete" BEFORE DELETE ON "Seal"
BEGIN SELECT RAISE(ABORT, 'audit events are append-only'); END;

-- INSERT OR REPLACE deletes the old row without firing a delete trigger.
CREATE TRIGGER "Event_no_replace" BEFORE INSERT ON "Event"
WHEN EXISTS (SELECT 1 FROM "Event" WHERE "chainId" = NEW."chainId" AND "seq" = NEW."seq")
BEGIN SELECT RAISE(ABORT, 'audit events are append-only'); END;
CREATE TRIGGER "Seal_no_replace" BEFORE INSERT ON "Seal"
WHEN EXISTS (SELECT 1 FROM "Seal" WHERE "chainId" = NEW."chainId")
BEGIN SELECT RAISE(ABORT, 'audit events are append-only'); END;
