import { useLayoutEffect } from "preact/hooks";

/** When this part goes, the focus returns to whatever had it before the part came. */
export function useFocusBack() {
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const giveBack = () =>
      document.activeElement === document.body && opener?.focus({ preventScroll: true });
    return () => void setTimeout(giveBack);
  }, []);
}
