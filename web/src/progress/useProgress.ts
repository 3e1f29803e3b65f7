import { useEffect, useState } from "preact/hooks";
import { get } from "../api/client";
import type { Progress } from "../api/types";
import { useLoader } from "../api/useLoader";

const PAUSE_MS = 2000;

/** Asks again while games are unreviewed, which also keeps the server at them. */
export function useProgress() {
  const [progress, setProgress] = useState<Progress>();
  const { load, failure } = useLoader();
  useEffect(() => {
    if (progress && !progress.unreviewed) return;
    const ask = () => load(() => get<Progress>("/progress"), setProgress);
    const timer = setTimeout(ask, progress ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [progress, load]);
  return { progress, failure };
}
