import { useState } from "preact/hooks";
import type { Colour, Letters, Move, Position } from "../api/types";
import { isRepeat } from "../ui/taps";
import { COLOURS, countOf, gems, sentence } from "../words";

/** What the player has pointed at so far. It belongs to one moment, and goes with it. */
interface Pointing {
  picks: Letters;
  /** The picks without those of quick repeats, which give way if they were not meant. */
  sure?: Letters;
  card: number | null;
  noble: number | null;
  /** Why the last click did nothing. */
  note: string;
}

const NOTHING: Pointing = { picks: "", card: null, noble: null, note: "" };

const within = (part: Letters, whole: Letters) =>
  COLOURS.every((colour) => countOf(colour, part) <= countOf(colour, whole));

export type Choice = ReturnType<typeof useChoice>;

/** Builds a move from clicks by narrowing the legal list. */
export function useChoice(position: Position, moment: unknown, play: (move: Move) => void) {
  const [stored, store] = useState({ moment, ...NOTHING });
  // A moment may come again, as on stepping back, and then starts with nothing picked.
  if (stored.moment !== moment) store({ moment, ...NOTHING });
  const now = stored.moment === moment ? stored : NOTHING;
  const point = (next: Partial<Pointing>) => store({ moment, ...NOTHING, ...next });

  const { legal, refusals, view } = position;
  const { picks, sure = picks } = now;
  const ofTokens = legal.filter((move) => ["take", "return", "box"].includes(move.verb));
  const reachable = (letters: Letters) => ofTokens.filter((move) => within(letters, move.tokens));
  const exactly = (letters: Letters) =>
    reachable(letters).find((m) => m.tokens.length === letters.length);

  /** Empty if this colour can be added to the picks. */
  function whyNot(colour: Colour): string {
    if (reachable(picks + colour).length) return "";
    if (!legal.length) return view.over ? "The game is over." : "It is not your turn.";
    if (view.step === "noble") return "First choose a noble.";
    if (view.step === "box") return `There is no ${gems(colour, 1).slice(2)} to box.`;
    if (view.step === "return")
      return exactly(picks) ? "That is enough to return." : "You hold no more of those.";
    const refusal = refusals[`take ${colour}`] ?? refusals[`take ${picks}${colour}`];
    return sentence(refusal ?? "a turn takes three different gems, or two of one");
  }

  function unpick(colour: Colour, note = "") {
    point({ picks: picks.replaceAll(colour, ""), note });
  }

  /** A quick repeat adds a token or says why not, but takes nothing back. */
  function repeat(colour: Colour, note: string) {
    if (!note && picks.includes(colour)) point({ picks: picks + colour, sure });
    else if (picks === colour) point({ picks, note });
  }

  function pick(colour: Colour) {
    const note = whyNot(colour);
    if (isRepeat()) return repeat(colour, note);
    if (note && reachable(sure + colour).length) return point({ picks: sure + colour });
    if (note && picks.includes(colour)) return unpick(colour, picks === colour ? note : "");
    if (note) return point({ picks, sure, note });
    if (view.step === "box") return play(reachable(colour)[0]);
    point({ picks: picks + colour, sure: sure + colour });
  }

  return {
    ...now,
    /** The move that the picks make, once they make one. */
    ready: picks ? exactly(picks) : undefined,
    whyNot,
    pick,
    play,
    drop: (colour: Colour) => point({ picks: picks.replace(colour, "") }),
    selectCard: (card: number) => point(card === now.card ? {} : { card }),
    selectNoble: (noble: number) => point(noble === now.noble ? {} : { noble }),
    explain: (note: string) => point({ ...now, note }),
    clear: () => point({}),
  };
}
