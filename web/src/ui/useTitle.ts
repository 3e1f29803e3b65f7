import { useEffect } from "preact/hooks";

export function useTitle(title?: string) {
  useEffect(() => {
    document.title = title ? `${title} · Splendor` : "Splendor";
  }, [title]);
}
