/** Keeps a screen's place in the address, so that a reload, Back or a link comes back to it. */

import { useEffect, useState } from "preact/hooks";

/** Safari refuses an address that changes with every repeat of a key. */
const SETTLE_MS = 200;

/** `memo` is for what belongs in no link; it comes back as `history.state`. */
export function useAddress(address: string, memo?: string) {
  useEffect(() => {
    const here = location.href;
    const write = () => location.href === here && history.replaceState(memo, "", address);
    const timer = setTimeout(write, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [address, memo]);
}

export function stepInAddress(last: number, usual = 0) {
  const asked = parseInt(new URLSearchParams(location.search).get("at") ?? "");
  return isNaN(asked) ? usual : Math.max(0, Math.min(last, asked));
}

/** A step from 0 to `last`. `query` is what the address holds before it. */
export function useStep(last: number, { query = "", usual = 0 } = {}) {
  const [at, setAt] = useState(() => stepInAddress(last, usual));
  useAddress(`?${query}at=${at}`);
  return [at, setAt] as const;
}
