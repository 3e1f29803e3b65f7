import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import type { ApiError } from "./client";
import { useRequest } from "./useRequest";

/** No answer at all, or only a proxy's. */
const UNREACHED = [0, 502, 504];
const TOO_MANY = 429;
const PAUSE_MS = 3000;

export interface Failure {
  message: string;
  /** Missing after a refusal, which would only come again. */
  retry?: () => void;
}

/**
 * For requests that are safe to repeat. A `failure` stays until there is an answer, and a server
 * that was out of reach is asked again without the player's help.
 */
export function useLoader() {
  const { send, drop: dropRequest, busy, wait } = useRequest();
  const [failure, setFailure] = useState<Failure & { unreached: boolean }>();

  const load = useCallback(
    <T>(ask: () => Promise<T>, done: (answer: T) => void) => {
      function succeed(answer: T) {
        setFailure(undefined);
        done(answer);
      }
      function fail({ message, status }: ApiError) {
        const unreached = UNREACHED.includes(status);
        const mayPass = unreached || status === TOO_MANY || status >= 500;
        setFailure({ message, unreached, retry: mayPass ? attempt : undefined });
      }
      const attempt = () => send(ask, succeed, fail);
      setFailure(undefined);
      attempt();
    },
    [send],
  );
  const drop = useCallback(() => {
    dropRequest();
    setFailure(undefined);
  }, [dropRequest]);

  useLayoutEffect(() => {
    const retry = failure?.unreached && failure.retry;
    if (!retry) return;
    const timer = busy ? undefined : setTimeout(retry, PAUSE_MS);
    addEventListener("online", retry);
    return () => {
      clearTimeout(timer);
      removeEventListener("online", retry);
    };
  }, [failure, busy]);

  return { load, drop, busy, wait, failure: failure as Failure | undefined };
}

/** Several requests of one screen fail as one, and are tried again together. */
export function together(...failures: (Failure | undefined)[]): Failure | undefined {
  const first = failures.find(Boolean);
  if (!first?.retry) return first;
  return { message: first.message, retry: () => failures.forEach((each) => each?.retry?.()) };
}
