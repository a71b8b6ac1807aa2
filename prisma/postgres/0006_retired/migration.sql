CREATE TABLE "Retired" (
    "standardId" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "newId" TEXT,
    "newRevision" TEXT,
    PRIMARY KEY ("standardId", "revision")
);
