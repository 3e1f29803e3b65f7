import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { COLOURS } from "../words";
import type { Choice } from "./useChoice";

/**
 * Returns true if a key press is meant for the board, and not for a field, a dialog or the browser.
 */
export const isForBoard = (event: KeyboardEvent) =>
  !(event.ctrlKey || event.metaKey || event.altKey) &&
  !(event.target as Element).closest("input, select, textarea") &&
  !document.querySelector("dialog[open]");

export function useKeys(choice: Choice) {
  useLayoutEffect(() => {
    function press(event: KeyboardEvent) {
      if (!isForBoard(event) || event.repeat) return;
      const colour = COLOURS[Number(event.key) - 1];
      const onControl = (event.target as Element).closest("button, a");
      if (colour) {
        document.querySelector<HTMLElement>(".bank")?.focus(); // Enter then confirms.
        choice.press(colour);
      } else if (event.key === "Escape") {
        choice.clear();
      } else if (event.key === "Enter" && choice.ready && !onControl) {
        choice.play(choice.ready);
      }
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Moves the focus with the arrow keys, in a grid of cards that is `width` slots wide. */
export function moveFocus(event: KeyboardEvent, width: number) {
  const [rows, columns] = ARROWS[event.key] ?? [0, 0];
  const stride = rows * width + columns;
  if (!stride) return;
  const slots = [...(event.currentTarget as Element).children];
  let place = slots.findIndex((slot) => slot.contains(event.target as Node)) + stride;
  while (slots[place] && !slots[place].querySelector("button")) place += stride;
  slots[place]?.querySelector("button")?.focus();
  event.preventDefault();
}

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
      // The wait lets `useFocusBack` act first, because it may know a better place for the focus.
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

/**
 * After a move made on this board, takes the focus to the decision that it leads to: the first
 * card that can be chosen, or else the action bar. Call the result when a move is made.
 */
export function useFocusOnDecision(moment: unknown, due: "card" | "bar" | undefined) {
  const hasMoved = useRef(false);
  useEffect(() => {
    if (hasMoved.current && due) {
      const selector = due === "card" ? ".market .buyable .piece" : ".action-bar";
      const target = document.querySelector<HTMLElement>(selector);
      target?.focus({ preventScroll: true });
      target?.closest(".slot")?.scrollIntoView({ block: "nearest" });
    }
    hasMoved.current = false;
  }, [moment, due]);
  return () => void (hasMoved.current = true);
}
