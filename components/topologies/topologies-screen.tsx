"use client";

import { Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { Card } from "@/components/ui/panel";
import { EmptyState } from "@/components/ui/states";
import { boardIn } from "@/server/boards/lab/address";
import { LIFE } from "@/server/boards/lab/life";
import { PRESET_IDS, PRESETS } from "@/server/boards/lab/presets";
import { LabView } from "./lab-view";
import { MissionLab } from "./mission-lab";
import { ScenarioBar } from "./scenario-bar";
import { sceneOf, type Scenario } from "./scene";
import { SourcePicker, type Source } from "./source-picker";
import { startAfresh, useAddress } from "./use-address";

function MadeUpLab({ source }: { source: Exclude<Source, "mission"> }): ReactNode {
  const scenario: Scenario =
    source === "life"
      ? { timeline: LIFE, home: null }
      : { timeline: [], home: { board: PRESETS[source].board, says: PRESETS[source].story } };
  const scene = sceneOf(scenario, useAddress());
  return (
    scene && (
      <>
        <ScenarioBar scenario={scenario} scene={scene} />
        <LabView board={scene.board} nearby={scene.nearby} />
      </>
    )
  );
}

export function TopologiesScreen(): ReactNode {
  const address = useAddress();
  const [projectId, slug, preset] = ["project", "mission", "preset"].map((key) => address.get(key));
  const madeUp = preset === "life" ? preset : (PRESET_IDS.find((id) => id === preset) ?? PRESET_IDS[0]);
  const problem = boardIn(address)?.problem;
  return (
    <Page wide>
      <PageHeader
        title="Topologies"
        description="One board, laid out as four real git repositories. On each, advance must say what query says."
      />
      <SourcePicker source={projectId && slug ? "mission" : madeUp} />
      {problem ? (
        <Card role="alert">
          <EmptyState
            icon={Unlink}
            title="The board in this address cannot be laid out"
            action={<Button onClick={() => startAfresh()}>Reset</Button>}
          >
            {problem}
          </EmptyState>
        </Card>
      ) : projectId && slug ? (
        <MissionLab key={`${projectId}/${slug}`} projectId={projectId} slug={slug} />
      ) : (
        <MadeUpLab source={madeUp} />
      )}
    </Page>
  );
}
