import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { links } from "@/components/links";
import { RemoveEntryButton } from "@/components/project/remove-entry-button";
import type { OpenProject } from "@/components/project/use-project";
import { ProvisionContext } from "@/components/standard/provision-context";
import { TestNames } from "@/components/suite/test-name";
import { StatusBadge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/panel";
import { modalityTerm } from "@/components/ui/vocabulary";
import { spelledOut } from "@/server/platform/words";
import type { BindingOf } from "@/server/projects/config/bindings";
import type { Hit } from "@/server/standards/store/find-provisions";
import { bindingsOn } from "./stored";

interface ProvisionCardProps {
  project: OpenProject;
  provision: Hit;
  stored: BindingOf<"counterexample">[];
  /** Undefined stands for a new one. */
  openIndex: number | undefined;
  onOpen: (index: number | undefined) => void;
}

function Stored({ project, stored, openIndex, onOpen }: ProvisionCardProps): ReactNode {
  if (stored.length === 0) return null;
  return (
    <div
      role="group"
      aria-label="Saved counterexamples"
      className="flex flex-wrap items-center gap-1.5 border-t px-4 py-2"
    >
      <span className="mr-1 text-xs text-muted">Saved</span>
      {stored.map(({ index, entry: { note, file, find } }) => (
        <span
          key={`${index} ${find}`}
          className="flex max-w-full items-center rounded-md border has-aria-pressed:border-accent has-aria-pressed:bg-accent-soft"
        >
          <button
            type="button"
            aria-pressed={index === openIndex}
            className="h-7 max-w-80 min-w-0 truncate pr-1 pl-2.5 text-xs font-medium hover:underline"
            onClick={() => index !== openIndex && onOpen(index)}
          >
            {spelledOut(note || file)}
          </button>
          <RemoveEntryButton
            project={project}
            list="normative_counterexamples"
            index={index}
            name={`the counterexample in ${file}`}
          />
        </span>
      ))}
      {openIndex !== undefined && (
        <Button size="sm" variant="ghost" icon={Plus} onClick={() => onOpen(undefined)}>
          Write another
        </Button>
      )}
    </div>
  );
}

/** The words to break, the tests that should notice, and the counterexamples that it has. */
export function ProvisionCard(props: ProvisionCardProps): ReactNode {
  const { project, provision } = props;
  const { label, name, standard, section, modality, negated, text } = provision;
  const tests = bindingsOn(project, provision, "check").flatMap(({ entry }) => entry.junit?.tests ?? entry.id);
  return (
    <Card>
      <div className="flex flex-col gap-2 p-4">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <h2 className="font-semibold wrap-anywhere">{label}</h2>
          <StatusBadge term={modalityTerm(modality, negated)} />
          <Link href={links.provision(provision)} className="link text-xs">
            {standard.id} {standard.revision}, section {section}
          </Link>
        </div>
        <ProvisionContext provision={provision} />
        <blockquote className="border-l-2 border-line-strong pl-3 wrap-anywhere whitespace-pre-line">
          {spelledOut(text)}
        </blockquote>
        {tests.length > 0 ? (
          <p className="text-xs wrap-anywhere text-muted">
            Checked by{" "}
            <code>
              <TestNames names={tests} most={4} />
            </code>
          </p>
        ) : (
          <Notice
            tone="warn"
            action={
              <ButtonLink
                size="sm"
                href={links.projectProvision(project.id, { provision: name, standard: standard.id })}
              >
                Bind a test
              </ButtonLink>
            }
          >
            No test is bound to it, so nothing can catch a counterexample yet.
          </Notice>
        )}
      </div>
      <Stored {...props} />
    </Card>
  );
}
