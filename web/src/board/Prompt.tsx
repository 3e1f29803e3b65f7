import type { ComponentChildren } from "preact";
import type { Move } from "../api/types";
import { classes } from "../ui/classes";
import { useBoard } from "./context";

interface PromptProps {
  title: ComponentChildren;
  /** Whether the game waits for this player. */
  due?: boolean;
  children?: ComponentChildren;
}

/** A headline and a line of help, which gives way to the reason for a refused click. */
export function Prompt({ title, due, children }: PromptProps) {
  const { note } = useBoard().choice;
  return (
    <div class={classes("prompt", { due })} role="status">
      <b class="name">{title}</b>
      <span class={note ? "refusal" : "quiet"}>{note || children}</span>
    </div>
  );
}

interface ActionProps {
  move?: Move;
  /** Shown when there is no such move. */
  why?: string;
  primary?: boolean;
  children: ComponentChildren;
}

/** Stays reachable when it cannot be played, so that it can say why. */
export function Action({ move, why = "", primary, children }: ActionProps) {
  const { choice, shown } = useBoard();
  return (
    <button
      class={classes("button", {
        primary: primary && move,
        shown: move && move.move === shown?.move,
      })}
      aria-disabled={!move}
      title={move ? "" : why}
      onClick={() => (move ? choice.play(move) : choice.explain(why))}
    >
      {children}
    </button>
  );
}
