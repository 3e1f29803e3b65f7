import { useEffect, useState } from "preact/hooks";

/** Safari refuses an address that changes with every repeat of a key. */
const SETTLE_MS = 200;

/** The number of steps played, kept in the address so that a reload or a link comes back to it. */
export function useStep(last: number) {
  const [at, setAt] = useState(() => {
    const asked = parseInt(new URLSearchParams(location.search).get("at") ?? "") || 0;
    return Math.max(0, Math.min(last, asked));
  });
  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, "", `?review&at=${at}`), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [at]);
  return [at, setAt] as const;
}
