CREATE TABLE "Archived" (
    "runId" TEXT NOT NULL PRIMARY KEY,
    "seq" INTEGER NOT NULL
);
ALTER TABLE "Artifact" ADD COLUMN "savedAt" TIMESTAMP(3);

-- A run's trail and remarks may go once the installation's trail says that it was archived, and nothing else may.
CREATE FUNCTION "refuse_unless_archived"() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT
AS $$ BEGIN
  IF OLD."chainId" <> 'site' AND EXISTS (
    SELECT 1 FROM "Archived" JOIN "Event" ON "chainId" = 'site' AND "Event"."seq" = "Archived"."seq"
    WHERE "runId" = replace(OLD."chainId", 'review:', '') AND "kind" = 'run.archived'
      AND strpos("data", '"runId":' || to_json("runId")::text) > 0
  ) THEN RETURN OLD; END IF;
  RAISE EXCEPTION 'audit events are append-only';
END $$;

DROP TRIGGER "Event_append_only" ON "Event";
CREATE TRIGGER "Event_append_only" BEFORE UPDATE OR TRUNCATE ON "Event"
FOR EACH STATEMENT EXECUTE FUNCTION "refuse_change"();
CREATE TRIGGER "Event_no_delete" BEFORE DELETE ON "Event"
FOR EACH ROW EXECUTE FUNCTION "refuse_unless_archived"();
DROP TRIGGER "Seal_append_only" ON "Seal";
CREATE TRIGGER "Seal_append_only" BEFORE UPDATE OR TRUNCATE ON "Seal"
FOR EACH STATEMENT EXECUTE FUNCTION "refuse_change"();
CREATE TRIGGER "Seal_no_delete" BEFORE DELETE ON "Seal"
FOR EACH ROW EXECUTE FUNCTION "refuse_unless_archived"();
