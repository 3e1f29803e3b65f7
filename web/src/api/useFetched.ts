import { useEffect, useState } from "preact/hooks";
import { get } from "./client";
import { useRequest } from "./useRequest";

/** The answer to a GET, or why there is none; both are undefined while it is on its way. */
export function useFetched<T>(path: string): { value?: T; error?: string; wait?: string } {
  const [state, setState] = useState<{ path?: string; value?: T; error?: string }>({});
  const { send, wait } = useRequest();
  useEffect(() => {
    send(
      () => get<T>(path),
      (value) => setState({ path, value }),
      (error) => setState({ path, error: error.message }),
    );
  }, [path, send]);
  return state.path === path ? state : { wait };
}
