/**
 * The page names its screens by addresses such as `/t/abc?at=3`, and a server answers them as they
 * are. A static host has only the folder's index, so there the browser shows `?page=/t/abc&at=3`.
 */

import type { ComponentChildren, Context } from "preact";
import { LocationProvider, useLocation } from "preact-iso";
import { useMemo } from "preact/hooks";
import { onSite } from "./site";

/** Links into the API are downloads, so the router leaves them to the browser. */
const PAGE_LINKS = /^(?!\/api\/)/;
const PAGE = /([?&])page=[^&]*&?/;

/** Returns the page's address for one that the browser shows. */
function pageAddress(shown: string) {
  const url = new URL(shown, location.origin);
  if (!onSite) return url;
  const path = new URLSearchParams(url.search).get("page");
  url.pathname = path ?? "/";
  url.search = url.search.replace(PAGE, "$1");
  return url;
}

/** Returns the page's current address. */
export const here = () => pageAddress(location.href);

/** Returns what the browser shows for an address of the page, which may be relative. */
export function hrefOf(address: string) {
  if (!onSite) return address;
  const { pathname, search, hash } = new URL(address, here());
  const page = encodeURIComponent(pathname).replaceAll("%2F", "/");
  const query = [page !== "/" && `page=${page}`, search.slice(1)].filter(Boolean).join("&");
  return location.pathname + (query && `?${query}`) + hash;
}

/** Changes the address without going anywhere. `memo` is stored as `history.state`. */
export function replaceAddress(address: string, memo: string | null = null) {
  history.replaceState(memo, "", hrefOf(address));
}

/** Follows links and the browser's history, and gives `useLocation` the page's address. */
export function Locations({ children }: { children: ComponentChildren }) {
  return (
    <LocationProvider scope={PAGE_LINKS}>
      {onSite ? <PageLocation>{children}</PageLocation> : children}
    </LocationProvider>
  );
}

/** preact-iso exports this context, but does not declare its type. */
const { ctx: Location } = LocationProvider as unknown as {
  ctx: Context<ReturnType<typeof useLocation>>;
};

function PageLocation({ children }: { children: ComponentChildren }) {
  const shown = useLocation();
  const value = useMemo(() => {
    const { pathname, searchParams } = pageAddress(shown.url);
    return {
      ...shown,
      path: pathname.replace(/(.)\/+$/, "$1"),
      query: Object.fromEntries(searchParams),
      route: (address: string, replace?: boolean) => shown.route(hrefOf(address), replace),
    };
  }, [shown]);
  return <Location.Provider value={value}>{children}</Location.Provider>;
}
