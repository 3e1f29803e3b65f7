import { Dialog } from "../ui/Dialog";
import { counted } from "../words";
import type { Lines } from "./useLines";

/** For a move made before the end of a game that is being entered. */
export function Fork(fork: NonNullable<Lines["fork"]>) {
  const { later, refill, onTry, onReplace, onCorrect, onClose } = fork;
  const then = (action: () => void) => () => (onClose(), action());
  return (
    <Dialog title="Did this happen at the table?" onClose={onClose}>
      {refill && (
        <button class="button primary" onClick={then(() => onCorrect(refill))}>
          Yes: correct the card, and keep the later moves
        </button>
      )}
      <button class="button" onClick={then(onReplace)}>
        Yes: it replaces the {later > 1 ? `last ${counted(later, "move")}` : "last move"}
      </button>
      <button class="button" onClick={then(onTry)}>
        No: only try it
      </button>
    </Dialog>
  );
}
