import { about } from "../api/about";
import { isYou } from "../api/seats";
import { CardBack, CardFace } from "../art/CardFace";
import { formatMessage, paragraph } from "../messages";
import { classes } from "../ui/classes";
import { describe, describeCard } from "../words";
import { useBoard } from "./context";
import { moveFocus } from "./keyboard";
import { lackText } from "./names";

export function Market() {
  const { market } = useBoard().position.view;
  return (
    <section
      class="market"
      aria-label="Cards"
      onKeyDown={(e) => moveFocus(e, market[0].length + 1)}
    >
      {[3, 2, 1].flatMap((level) => [
        <Deck level={level} />,
        ...market[level - 1].map((card) => <Slot card={card} />),
      ])}
    </section>
  );
}

export function Hand() {
  const { position, seats } = useBoard();
  const { seat, players } = position.view;
  const hand = seat === null ? null : players[seat];
  return (
    <section
      class={classes("hand", { unused: !seats.some((s) => s.mine) && !hand })}
      aria-label="Reserved cards"
    >
      <h2 class="label name">
        {seat === null
          ? "Reserve"
          : isYou(seats, seat)
            ? "Your reserve"
            : formatMessage({ defaultMessage: "{name}’s reserve" }, { name: seats[seat].name })}
      </h2>
      <div
        class="hand-cards"
        data-spot={`hand-${seat}`}
        onKeyDown={(e) => moveFocus(e, about.limits.hand)}
      >
        {Array.from({ length: about.limits.hand }, (_, place) => {
          const card = hand?.reserved[place] ?? null;
          if (card === null || card > 0) return <Slot card={card} />;
          return (
            <div class="slot" role="img" aria-label={describeCard(card)}>
              <CardBack deck={-card} />
            </div>
          );
        })}
      </div>
    </section>
  );
}

function Deck({ level }: { level: number }) {
  const { position, choice, shown, instead } = useBoard();
  const left = position.view.decks[level - 1];
  const selected = choice.card === -level;
  return (
    <div
      class={classes("slot deck", {
        empty: !left,
        selected,
        shown: shown?.card === -level,
        instead: instead?.card === -level,
      })}
      data-spot={`deck-${level}`}
    >
      {left > 0 && (
        <button class="piece" aria-pressed={selected} onClick={() => choice.selectCard(-level)}>
          <CardBack deck={level} />
          <span class="deck-count" aria-hidden="true">
            {left}
          </span>
          <span class="unseen">
            {formatMessage(
              {
                defaultMessage: "Level {level} deck, {left, plural, one {# card} other {# cards}}",
              },
              { level, left },
            )}
          </span>
        </button>
      )}
    </div>
  );
}

function Slot({ card }: { card: number | null }) {
  const { position, seats, choice, shown, instead } = useBoard();
  if (card === null) return <div class="slot empty" />;
  const buy = position.legal.find((move) => move.verb === "buy" && move.card === card);
  const missing = position.view.over ? undefined : position.missing[card];
  const standing = buy
    ? "You can buy it."
    : missing && lackText(seats, position.view.seat, missing);
  const selected = choice.card === card;
  return (
    <div
      class={classes("slot", {
        buyable: buy,
        selected,
        shown: shown?.card === card,
        instead: instead?.card === card,
      })}
    >
      <button
        class="piece"
        data-card={card}
        aria-pressed={selected}
        onClick={() => choice.selectCard(card)}
      >
        <CardFace id={card} missing={missing} />
        <span class="unseen">{paragraph(`${describeCard(card)}.`, standing)}</span>
      </button>
      {buy && (
        // This is a shortcut for the mouse. With touch or keys, the card is selected first.
        <span
          class="quick-buy"
          role="button"
          aria-hidden="true"
          title={formatMessage(
            { defaultMessage: "Buy for {tokens}" },
            { tokens: describe(buy.tokens) },
          )}
          onClick={() => choice.play(buy)}
        >
          Buy
        </span>
      )}
    </div>
  );
}
