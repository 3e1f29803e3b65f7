import "./expansions.css";

/** Each seat's tower has its own colour, roof and number, so that colour alone never tells. */
const ROOFS = [
  "V11L2 9V2h4v3h2V2h4v3h2V2h4v7l-2 2",
  "V11H1l9-11 9 11h-3",
  "V11H2q-1-6 6-8l2-3 2 3q7 2 6 8h-2",
  "V11L2 9V1l8 6 8-6v8l-2 2",
];

/** Draws one of a seat's strongholds. One that is `away` from the stock is only an outline. */
export function Stronghold({ seat, away }: { seat: number; away?: boolean }) {
  return (
    <svg class={`tower owner-${seat} ${away ? "away" : ""}`} viewBox="0 -1 20 28" aria-hidden>
      <path d={`M2 26l2-3${ROOFS[seat]}v12l2 3z`} />
      {!away && (
        <text x="10" y="23">
          {seat + 1}
        </text>
      )}
    </svg>
  );
}

/** Draws a seat's number in its colour, as it stands on posts and cities. */
export function SeatMark({ seat }: { seat: number }) {
  return (
    <span class={`seat-mark owner-${seat}`} aria-hidden="true">
      {seat + 1}
    </span>
  );
}
