import type { LogEntry } from "../api/types";
import { CardFace, CardTag } from "../art/CardFace";
import { GemRow } from "../art/Gem";
import { roundOf, turnsOf } from "../words";
import { useBoard } from "./context";
import { moverOf, tellTurn } from "./names";

const PAST = {
  take: "took",
  reserve: "reserved",
  buy: "bought",
  pass: "passed",
  return: "returned",
  noble: "",
  box: "boxed",
  keep: "kept",
  copy: "copied",
  free: "took free",
  place: "placed",
  move: "moved",
  remove: "removed",
  gem: "took",
  decline: "declined",
  post: "",
};

/** Draws one turn as pictures. With `paid`, a purchase shows its payment in place of the card. */
export function TurnSigns({ steps, paid }: { steps: LogEntry[]; paid?: boolean }) {
  const told = tellTurn(useBoard().seats, steps);
  return (
    <span class="turn-signs" role="img" aria-label={told} title={told}>
      {steps.map(({ verb, card, tokens, noble }) => (
        <span class={`move-sign did-${verb}`}>
          <span class="verb">
            {verb === "buy" && paid ? (tokens ? "bought for" : "bought for free") : PAST[verb]}
          </span>
          {card !== null && !paid && <CardTag id={card} />}
          {(verb !== "buy" || paid) && <GemRow letters={tokens} />}
          {noble !== null && <span class="badge bright">noble</span>}
        </span>
      ))}
    </span>
  );
}

export function Log() {
  const { log, seats } = useBoard();
  const turns = turnsOf(log).reverse();
  return (
    <section class="log panel" aria-label="Moves, latest first" tabIndex={0}>
      {turns.length === 0 && <p class="quiet small">The moves will be listed here.</p>}
      <ol>
        {turns.map((steps) => (
          <li key={steps[0].turn}>
            <span class="log-round">{roundOf(steps[0].turn, seats.length)}</span>
            <span class="log-text">
              {seats.length > 1 && <b class="name">{moverOf(seats, steps[0])}</b>}
              <TurnSigns steps={steps} paid />
            </span>
            {steps[0].card !== null && (
              <span class="log-card">
                <CardFace id={steps[0].card} />
              </span>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
