/** Keeps a screen's current step in the address, so that a reload, Back or a link returns to it. */

import { useEffect, useState } from "preact/hooks";
import { here, replaceAddress } from "./location";

/** Safari limits how often the address may change, so changes wait this long for a held key. */
const SETTLE_MS = 200;

/** Writes the address. `memo` is stored as `history.state`, for what should not be in a link. */
export function useAddress(address: string, memo?: string) {
  useEffect(() => {
    const before = location.href;
    const write = () => location.href === before && replaceAddress(address, memo);
    const timer = setTimeout(write, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [address, memo]);
}

export function stepInAddress(last: number, usual = 0) {
  const asked = parseInt(here().searchParams.get("at") ?? "");
  return isNaN(asked) ? usual : Math.max(0, Math.min(last, asked));
}

/** Keeps a step from 0 to `last` in the address. `query` is written before it. */
export function useStep(last: number, { query = "", usual = 0 } = {}) {
  const [at, setAt] = useState(() => stepInAddress(last, usual));
  useAddress(`?${query}at=${at}`);
  return [at, setAt] as const;
}
