"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTRPC } from "@/components/trpc";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { LongList } from "@/components/ui/long-list";
import { Panel } from "@/components/ui/panel";
import { Loaded } from "@/components/ui/states";
import type { User } from "@/server/accounts/users";
import { useIdentity } from "./identity";
import { ROLE_TERMS } from "./role-field";
import { AddUserDialog, PasswordDialog, RemoveUserDialog, RoleDialog } from "./user-dialogs";

const ACTIONS = [
  { label: "Change role", Dialog: RoleDialog, onOneself: true },
  { label: "Set password", Dialog: PasswordDialog, onOneself: false },
  { label: "Remove", Dialog: RemoveUserDialog, onOneself: false },
];

/** A change to a user shows in the tokens too, and in the shell if it is one's own. */
function useDone(close: () => void): () => void {
  const queryClient = useQueryClient();
  return () => {
    close();
    void queryClient.invalidateQueries();
  };
}

function UserRow({ user }: { user: User }): ReactNode {
  const isMe = useIdentity()?.actor === user.email;
  const [open, setOpen] = useState<(typeof ACTIONS)[number] | null>(null);
  const close = (): void => setOpen(null);
  const done = useDone(close);
  return (
    <li aria-label={user.email} className="flex flex-wrap items-center gap-x-1 gap-y-2 px-4 py-2">
      <div className="flex min-w-0 flex-1 basis-64 flex-wrap items-center gap-2">
        <span className="font-medium wrap-anywhere">{user.email}</span>
        <Badge>{ROLE_TERMS[user.role].label}</Badge>
        {isMe && <span className="text-xs text-muted">you</span>}
      </div>
      {ACTIONS.filter(({ onOneself }) => onOneself || !isMe).map((action) => (
        <Button key={action.label} size="sm" variant="ghost" onClick={() => setOpen(action)}>
          {action.label}
        </Button>
      ))}
      {open && <open.Dialog user={user} onDone={done} onClose={close} />}
    </li>
  );
}

export function UsersPanel(): ReactNode {
  const query = useQuery(useTRPC().users.list.queryOptions());
  const [adding, setAdding] = useState(false);
  const close = (): void => setAdding(false);
  const done = useDone(close);
  return (
    <Panel
      title="Users"
      count={query.data?.length}
      description="Who may sign in. Nobody can make an account for themselves."
      actions={
        <Button size="sm" icon={Plus} onClick={() => setAdding(true)}>
          Add a user
        </Button>
      }
    >
      <Loaded query={query}>
        {(users) => (
          <LongList items={users} first={20}>
            {(user) => <UserRow key={user.id} user={user} />}
          </LongList>
        )}
      </Loaded>
      {adding && <AddUserDialog onDone={done} onClose={close} />}
    </Panel>
  );
}
