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
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY ("standardId", "revision", "endpoint")
);
