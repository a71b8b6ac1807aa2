import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ProvisionContext } from "@/components/standard/provision-context";
import { Link } from "@/components/ui/link";
import type { Position } from "@/server/engine/verdict/position";
import { spelledOut } from "@/server/platform/words";
import { PositionBadges } from "./position-badges";

interface CourseRowProps {
  provision: Position;
  namesStandard: boolean;
  /** Each with its name, in the order to show them. */
  trees: [string, Position | null][];
}

/** One provision, with where it stands on each tree side by side. */
export function CourseRow({ provision, namesStandard, trees }: CourseRowProps): ReactNode {
  return (
    <li aria-label={provision.label} className="flex flex-wrap gap-x-8 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
        <Link href={links.provision(provision)} className="font-medium hover:text-accent hover:underline">
          {provision.label}
        </Link>
        {namesStandard && <span className="ml-2 text-xs text-muted">{provision.standard.id}</span>}
        <ProvisionContext provision={provision} brief />
        <p className="line-clamp-3 text-muted">{spelledOut(provision.text)}</p>
      </div>
      <dl className="flex flex-wrap content-start gap-x-3 gap-y-1.5 max-sm:w-full max-sm:flex-col">
        {trees.map(([name, position]) => (
          <div key={name} className="flex gap-1 sm:w-44 sm:flex-col">
            <dt className="shrink-0 text-xs leading-5 text-muted max-sm:w-36">{name}</dt>
            <dd className="flex flex-wrap gap-1">
              <PositionBadges position={position} />
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
