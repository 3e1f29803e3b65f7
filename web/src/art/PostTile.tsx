import { postOf } from "../api/about";
import type { Gem } from "../api/types";
import { postCaption } from "../explanations";
import { GEMS } from "../words";
import { Lack } from "./CardFace";
import { Pip } from "./Gem";
import "./expansions.css";

/** Each sign is a dark shape and a gold one. */
const SIGNS = [
  // A card brings a gem.
  ["M3 4h9v14H3z", "M14 10h6l3 4-6 7-6-7z"],
  // Two tokens bring a gem.
  ["M6 2a4.5 4.5 0 1 0 .1 0M6 13a4.5 4.5 0 1 0 .1 0", "M14 7h6l3 4-6 7-6-7z"],
  // One gold is worth two.
  ["M16 10q0-4 4-3 3 2-1 6l-1 2h5v2h-7v-2q6-6 3-6l-1 1z", "M8 4l2 5h5l-4 4 1 6-4-3-5 3 2-6-4-4h5z"],
  // One of two cards is kept.
  ["M2 7l9-2 3 14-9 2z", "M12 3l10 2-3 15-10-2z"],
  // A flag is worth a point.
  ["M4 2h2v20H4zm10 13h2v-3h2v3h3v2h-3v3h-2v-3h-3v-2z", "M6 3h15l-4 4 4 4H6z"],
];

/** Draws the sign of a post's power. */
export function PostSign({ id }: { id: number }) {
  const [dark, gold] = SIGNS[id - 1];
  return (
    <svg class="post-sign" viewBox="-2 -2 28 28" aria-hidden="true">
      <path d={dark} fill="#33404f" />
      <path d={gold} fill="#f2bb2f" stroke="#5c3a04" stroke-linejoin="round" />
    </svg>
  );
}

/** Draws a post as a market stall. With a player's `cards`, it shows how many they still lack. */
export function PostTile({ id, cards }: { id: number; cards?: Record<Gem, number> }) {
  const { needs } = postOf(id);
  return (
    <span class="post" aria-hidden="true">
      <PostSign id={id} />
      <span class="needs">
        {GEMS.filter((gem) => needs[gem]).map((gem) => (
          <span>
            <Pip colour={gem} count={needs[gem]} />
            {cards && <Lack count={Math.max(0, needs[gem] - cards[gem])} />}
          </span>
        ))}
      </span>
      <span class="post-caption">{postCaption(id)}</span>
    </span>
  );
}
