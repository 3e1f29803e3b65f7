import "./expansions.css";

/** Each seat has its own colour, roof and emblem, so that colour alone never tells them apart. */
const ROOFS = [
  "V11L2 9V2h4v3h2V2h4v3h2V2h4v7l-2 2",
  "V11H1l9-11 9 11h-3",
  "V11H2q-1-6 6-8l2-3 2 3q7 2 6 8h-2",
  "V11L2 9V1l8 6 8-6v8l-2 2",
];
/** These are a dot, a cross, two bars and a chevron. A number could be taken for a count. */
const EMBLEMS = [
  "M10 13a3.6 3.6 0 1 0 .01 0",
  "M8.7 12h2.6v3.2h3.2v2.6h-3.2V21H8.7v-3.2H5.5v-2.6h3.2z",
  "M5.5 13h9v2.6h-9zm0 4.6h9v2.6h-9z",
  "M5.5 12l4.5 4.5 4.5-4.5v4.5L10 21l-4.5-4.5z",
];

/** Draws one of a seat's strongholds. One that is `away` from the stock is only an outline. */
export function Stronghold({ seat, away }: { seat: number; away?: boolean }) {
  return (
    <svg class={`tower owner-${seat} ${away ? "away" : ""}`} viewBox="0 -1 20 28" aria-hidden>
      <path d={`M2 26l2-3${ROOFS[seat]}v12l2 3z`} />
      {!away && <path class="emblem" d={EMBLEMS[seat]} />}
    </svg>
  );
}

/** Draws a seat's emblem on a shield, as it stands on posts and cities. */
export function SeatMark({ seat }: { seat: number }) {
  return (
    <svg class={`seat-mark owner-${seat}`} viewBox="2 9 16 17" aria-hidden="true">
      <path d="M2.5 9.5h15V19q0 5-7.5 6.5Q2.5 24 2.5 19z" />
      <path class="emblem" d={EMBLEMS[seat]} />
    </svg>
  );
}
