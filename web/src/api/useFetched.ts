import { useEffect, useState } from "preact/hooks";
import { get } from "./client";

/** The answer to a GET, or why there is none; both are undefined while it is on its way. */
export function useFetched<T>(path: string): { value?: T; error?: string } {
  const [state, setState] = useState<{ path?: string; value?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    get<T>(path).then(
      (value) => wanted && setState({ path, value }),
      (error: Error) => wanted && setState({ path, error: error.message }),
    );
    return () => void (wanted = false);
  }, [path]);
  return state.path === path ? state : {};
}
