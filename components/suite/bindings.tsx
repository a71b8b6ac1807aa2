"use client";

import { useQuery } from "@tanstack/react-query";
import { useMemo, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { useUrlChoice } from "@/components/ui/use-url-state";
import type { ListedTest } from "@/server/projects/suites/listed-tests";
import { ProvisionsTab } from "./provisions-tab";
import { SuggestionsTab } from "./suggestions-tab";
import type { BindingScope } from "./use-bind";

export function Bindings({
  target,
  listed,
}: {
  target: Omit<BindingScope, "version">;
  listed: ListedTest[];
}): ReactNode {
  // Each run of the suite mounts this afresh, and the suggestions of the run before must not show.
  const query = useQuery(useTRPC().suites.provisions.queryOptions(target, { gcTime: 0 }));
  const [tab, setTab] = useUrlChoice("tab", ["provisions", "suggestions"]);
  const tests = useMemo(() => new Map(listed.map((test) => [test.id, test])), [listed]);
  return (
    <Loaded query={query} rows={6}>
      {({ version, provisions }) => {
        const Content = tab === "provisions" ? ProvisionsTab : SuggestionsTab;
        const bound = provisions.filter((each) => each.tests.length > 0).length;
        const tabs = [
          { id: "provisions", label: "Provisions", badge: `${bound} of ${provisions.length} with tests` },
          { id: "suggestions", label: "Suggestions", badge: provisions.flatMap((each) => each.suggestions).length },
        ] as const;
        return (
          <Tabs label="Bind tests" tabs={tabs} value={tab} onChange={setTab}>
            <Content scope={{ ...target, version }} provisions={provisions} tests={tests} />
          </Tabs>
        );
      }}
    </Loaded>
  );
}
