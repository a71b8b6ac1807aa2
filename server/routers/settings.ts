import { z } from "zod";
import { giveConsent, listTerms, setLicence, withdrawConsent } from "@/server/catalog/consent";
import { licenceSchema } from "@/server/model/consent";
import { requiredModelSettings } from "@/server/model/settings";
import { testConnection } from "@/server/model/test-connection";
import { standardRefSchema } from "@/server/projects/provision-ref";
import { capabilities } from "@/server/runs/capabilities";
import { adminProcedure, operatorProcedure, router, viewerProcedure } from "./trpc";

const atEndpoint = standardRefSchema.extend({ endpoint: z.string() });

export const settingsRouter = router({
  get: viewerProcedure.query(() => capabilities()),
  testModel: operatorProcedure.mutation(({ signal }) => testConnection(requiredModelSettings(), signal)),
  terms: viewerProcedure.query(() => listTerms()),
  setLicence: adminProcedure
    .input(standardRefSchema.extend({ licence: licenceSchema }))
    .mutation(({ input, ctx }) => setLicence(input, input.licence, ctx.actor)),
  giveConsent: adminProcedure
    .input(atEndpoint)
    .mutation(({ input, ctx }) => giveConsent(input, input.endpoint, ctx.actor)),
  withdrawConsent: adminProcedure
    .input(atEndpoint)
    .mutation(({ input, ctx }) => withdrawConsent(input, input.endpoint, ctx.actor)),
});
