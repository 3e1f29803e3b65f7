import { useEffect, useState } from "preact/hooks";
import { get } from "./client";
import { useLoader } from "./useLoader";

/** As `useFetched`, but asked again while the page is in sight. `set` takes a newer answer. */
export function usePolled<T>(path: string, everyMs: number) {
  const [value, setValue] = useState<T>();
  const [round, setRound] = useState(0);
  const { load, drop, busy, failure, wait } = useLoader();
  useEffect(() => load(() => get<T>(path), setValue), [path, load, round]);
  useEffect(() => {
    if (busy || failure) return;
    const again = () => document.hidden || setRound((count) => count + 1);
    const timer = setInterval(again, everyMs);
    document.addEventListener("visibilitychange", again);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", again);
    };
  }, [everyMs, busy, failure]);
  const set = (next: T) => (drop(), setValue(next));
  return { value, failure, wait, set, refresh: () => setRound(round + 1) };
}
