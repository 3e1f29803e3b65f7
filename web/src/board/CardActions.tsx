import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardTag } from "../art/CardFace";
import { GemRow } from "../art/Gem";
import { Icon } from "../art/Icon";
import { formatMessage } from "../messages";
import { Dialog, useFocusBack } from "../ui/Dialog";
import { describe, describeCard, sentence } from "../words";
import { useBoard } from "./context";
import { Action, Prompt } from "./Prompt";

/**
 * Offers to buy or reserve the selected card. A negative id means the top card of that level's
 * deck.
 */
export function CardActions({ card }: { card: number }) {
  const { position, choice } = useBoard();
  const { legal, refusals, missing, view } = position;
  const [paying, setPaying] = useState(false);
  const actions = useRef<HTMLDivElement>(null);
  useFocusBack();
  useLayoutEffect(() => {
    const first = actions.current?.querySelector<HTMLElement>("button:not([aria-disabled=true])");
    first?.focus({ preventScroll: true });
  }, []);

  const buys = legal.filter((move) => move.verb === "buy" && move.card === card);
  const reserve = legal.find((move) => move.verb === "reserve" && move.card === card);
  const onTable = card < 0 || view.market.flat().includes(card);
  const forSale = card in missing;
  const gold = view.seat === null ? 0 : view.players[view.seat].tokens.Y;
  const lack = missing[card]
    ? formatMessage(
        {
          defaultMessage:
            "{gold, plural, =0 {You lack {gems}.} other {You lack {gems}, and hold # gold.}}",
        },
        { gems: describe(missing[card]), gold },
      )
    : "";
  const unfinished = view.step === "action" ? "" : "First finish your turn.";
  const notNow = legal.length ? unfinished : "It is not your turn.";

  function help() {
    if (card < 0) return "Reserve it unseen by the others.";
    if (buys.length) return "You can buy it.";
    if (forSale) return lack;
    return onTable ? "" : "Reserved by another player.";
  }

  return (
    <>
      <Prompt
        title={
          <span role="img" aria-label={describeCard(card)}>
            <CardTag id={card} />
          </span>
        }
      >
        {help()}
      </Prompt>
      <div class="actions" ref={actions}>
        {forSale && (
          <Action primary move={buys[0]} why={notNow || lack}>
            {buys[0]?.tokens === "" ? "Buy for free" : "Buy"}{" "}
            {buys[0]?.tokens && <GemRow letters={buys[0].tokens} />}
          </Action>
        )}
        {buys.length > 1 && (
          <button class="button" aria-label="Pay another way" onClick={() => setPaying(true)}>
            Pay…
          </button>
        )}
        {onTable && view.seat !== null && (
          <Action
            primary={card < 0}
            move={reserve}
            why={notNow || sentence(refusals.reserve ?? "")}
          >
            Reserve {reserve?.tokens && <GemRow letters={reserve.tokens} />}
          </Action>
        )}
        <button class="button plain" aria-label="Cancel" onClick={choice.clear}>
          <Icon name="close" />
        </button>
      </div>
      {paying && (
        <Dialog title="Choose a payment" onClose={() => setPaying(false)}>
          <p class="quiet">Gold can stand in for a gem that you would rather keep.</p>
          <div class="buttons payments">
            {buys.map((buy) => (
              <Action move={buy}>
                <GemRow letters={buy.tokens} />
              </Action>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
