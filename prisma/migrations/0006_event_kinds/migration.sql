CREATE INDEX "Event_kind_chainId_seq_idx" ON "Event"("kind", "chainId", "seq");
