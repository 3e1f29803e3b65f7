import { useLayoutEffect, useRef } from "preact/hooks";
import { here, replaceAddress } from "../location";

/**
 * Gives a part of the review, such as Show me, an entry of its own in the browser's history while
 * it is open. Back then calls `close` and stays in the review, whose current query is `address`.
 */
export function useDetour(isOpen: boolean, address: string, close: () => void) {
  const latest = useRef({ address, close });
  latest.current = { address, close };
  useLayoutEffect(() => {
    if (!isOpen) return;
    const { pathname } = here();
    const isInReview = () => here().pathname === pathname && here().search.includes("review");
    let hasEntry = true;
    function onBack() {
      hasEntry = false;
      if (!isInReview()) return;
      replaceAddress(latest.current.address);
      latest.current.close();
    }
    replaceAddress(latest.current.address);
    history.pushState(null, "");
    addEventListener("popstate", onBack, { once: true });
    return () => {
      if (hasEntry && isInReview()) history.back();
      else removeEventListener("popstate", onBack);
    };
  }, [isOpen]);
}
