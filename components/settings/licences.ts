import { Globe, Lock } from "lucide-react";
import type { Term } from "@/components/ui/vocabulary";
import type { Licence } from "@/server/platform/model/consent";

export const LICENCES: Record<Licence, Term> = {
  LICENSED: { word: "Licensed", tone: "neutral", icon: Lock },
  PUBLIC: { word: "Public", tone: "neutral", icon: Globe },
};
