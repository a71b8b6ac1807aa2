import { z } from "zod";
import { giveConsent, listTerms, setLicence, withdrawConsent } from "@/server/catalog/consent";
import { licenceSchema } from "@/server/model/consent";
import { requiredModelSettings } from "@/server/model/settings";
import { testConnection } from "@/server/model/test-connection";
import { standardRefSchema } from "@/server/projects/provision-ref";
import { capabilities } from "@/server/runs/capabilities";
import { procedure, router } from "./trpc";

const atEndpoint = standardRefSchema.extend({ endpoint: z.string() });

export const settingsRouter = router({
  get: procedure.query(() => capabilities()),
  testModel: procedure.mutation(({ signal }) => testConnection(requiredModelSettings(), signal)),
  terms: procedure.query(() => listTerms()),
  setLicence: procedure
    .input(standardRefSchema.extend({ licence: licenceSchema }))
    .mutation(({ input, ctx }) => setLicence(input, input.licence, ctx.actor)),
  giveConsent: procedure.input(atEndpoint).mutation(({ input, ctx }) => giveConsent(input, input.endpoint, ctx.actor)),
  withdrawConsent: procedure
    .input(atEndpoint)
    .mutation(({ input, ctx }) => withdrawConsent(input, input.endpoint, ctx.actor)),
});
