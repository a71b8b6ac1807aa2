"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { TextField } from "@/components/ui/fields";
import { LongList } from "@/components/ui/long-list";
import { Loaded } from "@/components/ui/states";
import { spelledOut } from "@/server/platform/words";

const FIRST_FILES = 12;

export function FilePicker({
  projectId,
  onChoose,
}: {
  projectId: string;
  onChoose: (file: string) => void;
}): ReactNode {
  const query = useQuery(useTRPC().counterexamples.files.queryOptions({ projectId }));
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/);
  const matching = (query.data ?? []).filter((file) => words.every((word) => file.toLowerCase().includes(word)));
  return (
    <>
      <TextField
        label="Search the files"
        hideLabel
        type="search"
        placeholder="Search by name or folder"
        hint="Tests, manifests and standards are not listed, since a counterexample cannot edit them."
        className="border-b px-4 py-2"
        autoFocus
        value={search}
        onChange={setSearch}
        onKeyDown={({ key }) => key === "Enter" && matching[0] && onChoose(matching[0])}
      />
      <Loaded query={query} rows={6}>
        {(files) => (
          <LongList
            items={matching}
            first={FIRST_FILES}
            empty={files.length > 0 ? "No file has that name." : "The project has no source file."}
          >
            {(file) => (
              <li key={file}>
                <button
                  type="button"
                  className="w-full px-4 py-1.5 text-left font-mono text-[13px] wrap-anywhere -outline-offset-2 hover:bg-subtle"
                  onClick={() => onChoose(file)}
                >
                  {spelledOut(file)}
                </button>
              </li>
            )}
          </LongList>
        )}
      </Loaded>
    </>
  );
}
