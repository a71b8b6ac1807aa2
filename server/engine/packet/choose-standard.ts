import { InputError } from "@/server/platform/errors";
import { namesStandard } from "@/server/standards/mentions";
import type { Standard } from "@/server/standards/standard";
import { namingsIn } from "./lookup";

function listed(standards: readonly Standard[]): string {
  return standards.map(({ name }) => name).join(", ");
}

/** The one bound standard that a request speaks of. */
export function chooseStandard(request: string, standards: readonly Standard[]): Standard {
  const [only] = standards;
  if (only && standards.length === 1) return only;
  const named = standards.filter((standard) => namesStandard(request, standard));
  const candidates =
    named.length > 0
      ? named
      : standards.filter((standard) => namingsIn(request, standard).some(({ exists }) => exists));
  const [chosen] = candidates;
  if (chosen && candidates.length === 1) return chosen;
  const trouble = chosen ? "fits more than one of them" : "names none of them";
  throw new InputError(
    `The project binds ${listed(standards)}, and the request ${trouble}. Name one standard, or one of its provisions.`,
  );
}

/** The standard that `verify` judges against. */
export function standardById(id: string | undefined, standards: readonly Standard[]): Standard {
  if (standards.length === 0) {
    throw new InputError('The project binds no standard. Add one under "standards" in onus.json.');
  }
  const [chosen, rival] = standards.filter((each) => id === undefined || each.id.toLowerCase() === id.toLowerCase());
  if (chosen && !rival) return chosen;
  throw new InputError(`The project binds ${listed(standards)}. Choose one of them with --standard ID.`);
}
