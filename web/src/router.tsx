import type { AnchorHTMLAttributes } from "preact";
import { useEffect, useState } from "preact/hooks";

export function navigate(path: string) {
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

function useLocation(part: "pathname" | "search") {
  const [value, setValue] = useState(location[part]);
  useEffect(() => {
    const follow = () => setValue(location[part]);
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, [part]);
  return value;
}

export const usePath = () => useLocation("pathname");
export const useQuery = () => new URLSearchParams(useLocation("search"));

export function useTitle(title?: string) {
  useEffect(() => {
    document.title = title ? `${title} · Splendor` : "Splendor";
  }, [title]);
}

type LinkProps = Pick<AnchorHTMLAttributes, "class" | "children" | "aria-label" | "title"> & {
  to: string;
};

export function Link({ to, ...rest }: LinkProps) {
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
  }
  return <a href={to} onClick={follow} {...rest} />;
}
