import type { ComponentChildren } from "preact";
import type { Move } from "../api/types";
import { classes } from "../ui/classes";
import { useBoard } from "./context";

interface PromptProps {
  title: ComponentChildren;
  /** This is true if the game is waiting for the reader. */
  due?: boolean;
  /** This is true if the help is long, so that it needs the whole width of a phone. */
  explains?: boolean;
  children?: ComponentChildren;
}

/** Shows a headline and a line of help. After a refused click, the reason replaces the help. */
export function Prompt({ title, due, explains, children }: PromptProps) {
  const { note } = useBoard().choice;
  return (
    <div class={classes("prompt", { due, explains })} role="status">
      <b class="name">{title}</b>
      <span class={note ? "refusal" : "quiet"}>{note || children}</span>
    </div>
  );
}

interface ActionProps {
  move?: Move;
  /** This explains why the button does nothing when `move` is absent. */
  why?: string;
  primary?: boolean;
  children: ComponentChildren;
}

/**
 * Shows a button that plays a move. Without a move it can still be pressed, and then says why not.
 */
export function Action({ move, why = "", primary, children }: ActionProps) {
  const { position, choice, shown } = useBoard();
  const shownAs = position.legal.find((legal) => legal.move === shown?.move)?.same_as;
  return (
    <button
      class={classes("button", {
        primary: primary && move,
        shown: move && move.move === (shownAs ?? shown?.move),
      })}
      aria-disabled={!move}
      title={move ? "" : why}
      onClick={() => (move ? choice.play(move) : choice.explain(why))}
    >
      {children}
    </button>
  );
}
