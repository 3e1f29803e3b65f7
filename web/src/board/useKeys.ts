import { useLayoutEffect } from "preact/hooks";
import { COLOURS } from "../words";
import type { Choice } from "./useChoice";

/** Whether a key press is meant for the board, and not for a field, a dialog or the browser. */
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
        document.querySelector<HTMLElement>(".bank")?.focus(); // So that Enter now confirms.
        choice.pick(colour);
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

/** Arrows move the focus to the next card of a grid that is `width` slots wide. */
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
