import { useLayoutEffect } from "preact/hooks";

/** Moves the focus to what comes next: the action bar if it has controls, or else the bank. */
function focusWhatIsDue() {
  const due = document.querySelector<HTMLElement>(".action-bar:has(button, a)");
  (due ?? document.querySelector<HTMLElement>(".bank"))?.focus({ preventScroll: true });
}

/**
 * Keeps the keyboard's focus on the table when the control that has it is removed, as with a card
 * that is bought from the hand, the last card of a deck, or the button that confirms a move.
 */
export function useKeptFocus() {
  useLayoutEffect(() => {
    let focused: Element | undefined;
    let timer = 0;
    const remember = (event: FocusEvent) => (focused = event.target as Element);
    const isLost = () => focused?.isConnected === false && document.activeElement === document.body;
    const observer = new MutationObserver(() => {
      // The wait lets `useFocusBack` go first, which knows a better place if that still exists.
      if (isLost()) timer = setTimeout(() => isLost() && focusWhatIsDue());
    });
    observer.observe(document.body, { childList: true, subtree: true });
    addEventListener("focusin", remember);
    return () => {
      observer.disconnect();
      clearTimeout(timer);
      removeEventListener("focusin", remember);
    };
  }, []);
}
