import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { ApiError } from "./client";

const NOT_READY = 503;
const PAUSE_MS = 500;

/**
 * Repeats a request while the server is not ready, and `wait` says why meanwhile. A newer request,
 * or leaving the screen, drops it.
 */
export function useRequest() {
  const [state, setState] = useState({ busy: false, wait: "" });
  const latest = useRef(0);
  useEffect(() => () => void latest.current++, []);

  const send = useCallback(
    <T>(ask: () => Promise<T>, done: (answer: T) => void, fail: (error: ApiError) => void) => {
      const id = ++latest.current;
      async function attempt() {
        if (id !== latest.current) return;
        const settle = await ask().then(
          (answer) => () => done(answer),
          (error: ApiError) => (error.status === NOT_READY ? error.message : () => fail(error)),
        );
        if (id !== latest.current) return;
        if (typeof settle === "string") {
          setState({ busy: true, wait: settle });
          setTimeout(attempt, PAUSE_MS);
        } else {
          setState({ busy: false, wait: "" });
          settle();
        }
      }
      setState({ busy: true, wait: "" });
      attempt();
    },
    [],
  );
  const drop = useCallback(() => {
    latest.current++;
    setState({ busy: false, wait: "" });
  }, []);
  return { send, drop, ...state };
}
