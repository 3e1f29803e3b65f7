/** Gives the parts of the host's page a way to send requests with the key, and to report actions. */

import { createContext } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import type { postWith } from "../api/client";
import { useMutation, useQuery } from "../api/queries";
import type { LoggedAction } from "../api/types";
import { showError } from "../ui/Toasts";

export type Post = ReturnType<typeof postWith>;

interface Session {
  post: Post;
  /** This is the action that was taken last on this page. */
  latest?: LoggedAction;
  onDone: (action: LoggedAction) => void;
}

export const HostSession = createContext<Session>(undefined as never);

/** Loads a value, and loads it again after each action. */
export function useHostQuery<T>(key: unknown[], ask: (post: Post) => Promise<T>) {
  const { post, latest } = useContext(HostSession);
  const query = useQuery(["host", ...key], () => ask(post));
  const seen = useRef(latest);
  useEffect(() => {
    if (seen.current !== latest) query.refresh();
    seen.current = latest;
  });
  return query;
}

/** Sends one action at a time, and reports it to the page or shows why it was refused. */
export function useAction() {
  const { post, onDone } = useContext(HostSession);
  const { send, busy } = useMutation();
  function act<T extends LoggedAction>(ask: (post: Post) => Promise<T>, then?: (done: T) => void) {
    send(
      () => ask(post),
      (done) => (then?.(done), onDone(done)),
      showError,
    );
  }
  return { act, busy };
}
