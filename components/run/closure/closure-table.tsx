import type { ReactNode } from "react";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { StrengthBadge } from "@/components/ui/strength-badge";
import { entryReason, RELATIONS, standingOf, type Member } from "../members";
import { ProvisionButton } from "../provision-button";
import type { Branch } from "./branches";

const HEADINGS = ["Provision", "Relation", "Reached from", "Through", "Status"];

export function ClosureTable({ members, branches }: { members: Member[]; branches: Branch[] }): ReactNode {
  return (
    <div className="overflow-x-auto">
      <table aria-label="Closure" className="w-full min-w-180 text-left **:[td,th]:px-4 **:[td,th]:py-2">
        <thead className="border-b text-xs text-muted">
          <tr>
            {HEADINGS.map((heading) => (
              <th key={heading} scope="col" className="font-medium">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y align-top">
          {members.map((member) => (
            <tr key={member.provision.instanceId}>
              <th scope="row" className="min-w-36">
                <ProvisionButton provision={member.provision} />
              </th>
              <td>{member.addition ? RELATIONS[member.addition.relation] : "Cited"}</td>
              <td>{member.addition?.from.label ?? "—"}</td>
              <td className="text-muted">{member.addition?.through ?? entryReason(member)}</td>
              <td>
                <div className="flex gap-1">
                  <StatusBadge term={standingOf(member)} />
                  <StrengthBadge strength={member.finding?.strength} />
                </div>
              </td>
            </tr>
          ))}
          {branches.map(
            ({ stop, relation, from, structure }, index) =>
              stop && (
                <tr key={index}>
                  <th scope="row" className="font-medium">
                    {stop.title}
                  </th>
                  <td>{relation}</td>
                  <td>{from.label}</td>
                  <td className="text-muted">{structure}</td>
                  <td>
                    <Badge tone="warn">Not added</Badge>
                  </td>
                </tr>
              ),
          )}
        </tbody>
      </table>
    </div>
  );
}
