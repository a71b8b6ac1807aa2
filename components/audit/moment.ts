import type { Outputs } from "@/components/trpc";

/** An event with its sentence, as it arrives in JSON. */
export type TrailMoment = Outputs["audit"]["trail"]["moments"][number];
