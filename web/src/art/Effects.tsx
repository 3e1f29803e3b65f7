/** Draws what a card gives, and the signs of the Orient's effects. */

import type { Card, Gem } from "../api/types";
import { GEMS } from "../words";
import { GemIcon } from "./Gem";
import "./expansions.css";

/** Draws a stone with a facet of each gem, which is the sign of a copy. */
export function CopyIcon() {
  return (
    <svg class="gem" viewBox="-52 -55 104 104" aria-hidden="true">
      {GEMS.map((gem, place) => (
        <path
          class={gem}
          d="M0 0V-50L47.5-15.5z"
          transform={`rotate(${72 * place})`}
          fill="var(--mid)"
          stroke="#fffaf0"
          stroke-width="2"
          stroke-linejoin="round"
        />
      ))}
      <circle r="21" fill="#fffaf0" />
      <path d="M-11-6h22M-11 6h22" stroke="#33220f" stroke-width="7" />
    </svg>
  );
}

/** Draws a card's bonus: one gem or two, two gold, or a copy with the gem that it has taken on. */
export function Bonus({ card: { bonus, effect }, copied }: { card: Card; copied?: Gem }) {
  const colour = bonus ?? copied ?? (effect === "gold" ? "Y" : null);
  const first = colour ? <GemIcon colour={colour} /> : <CopyIcon />;
  if (!copied && effect !== "gold" && effect !== "double") return first;
  return (
    <span class="gem-pair">
      {copied || !colour ? <CopyIcon /> : <GemIcon colour={colour} />}
      {first}
    </span>
  );
}

/** Draws the back of the free card that a card brings, if it brings one. */
export function FreeCard({ card: { effect } }: { card: Card }) {
  const level = effect === "take2" ? 2 : effect === "copy_take1" ? 1 : 0;
  return level ? <span class={`free-card level-${level}`}>+{"I".repeat(level)}</span> : null;
}

/** Draws a card of this gem that has to be given up. */
export function LostCard({ gem }: { gem: Gem }) {
  return (
    <span class={`lost-card ${gem}`}>
      <GemIcon colour={gem} />
    </span>
  );
}
