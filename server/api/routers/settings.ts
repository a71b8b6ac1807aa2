import { z } from "zod";
import { licenceSchema } from "@/server/platform/model/consent";
import { requiredModelSettings } from "@/server/platform/model/settings";
import { testConnection } from "@/server/platform/model/test-connection";
import { capabilities } from "@/server/runs/capabilities";
import { standardRefSchema } from "@/server/standards/provision-ref";
import { giveConsent, listTerms, setLicence, withdrawConsent } from "@/server/standards/store/consent";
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
