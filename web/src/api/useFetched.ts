import { useEffect, useState } from "preact/hooks";
import { get } from "./client";
import { useLoader } from "./useLoader";

/** The answer to a GET, or why there is none; both are undefined while it is on its way. */
export function useFetched<T>(path: string) {
  const [answer, setAnswer] = useState<{ path: string; value: T }>();
  const { load, failure, wait } = useLoader();
  useEffect(() => {
    load(
      () => get<T>(path),
      (value) => setAnswer({ path, value }),
    );
  }, [path, load]);
  return { value: answer?.path === path ? answer.value : undefined, failure, wait };
}
