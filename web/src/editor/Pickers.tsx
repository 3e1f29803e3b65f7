import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { cardOf } from "../api/about";
import type { Gem } from "../api/types";
import { CardFace } from "../art/CardFace";
import { Chip } from "../art/Gem";
import { NobleTile } from "../art/NobleTile";
import { formatMessage } from "../messages";
import { Dialog } from "../ui/Dialog";
import { GEMS, NAME, describeCard, describeNoble, total } from "../words";
import "./pickers.css";

interface Props {
  title: string;
  onPick: (id: number) => void;
  onClose: () => void;
}

const worth = (id: number) => 100 * cardOf(id).points + total(cardOf(id).cost);

/** Offers the cards of one level, sorted by colour and then from the cheapest. */
export function CardPicker(props: Props & { cards: number[]; children?: ComponentChildren }) {
  const { title, cards, onPick, onClose, children } = props;
  const [only, setOnly] = useState<Gem>();
  const row = (gem: Gem) =>
    cards.filter((id) => cardOf(id).bonus === gem).sort((a, b) => worth(a) - worth(b));
  /** The picker may stay open for another card, so its filter and scrolling are reset. */
  function pick(id: number, button: Element) {
    setOnly(undefined);
    button.closest("dialog")?.scrollTo(0, 0);
    onPick(id);
  }
  return (
    <Dialog title={title} wide onClose={onClose}>
      <div class="picker-tools">
        <div class="picker-gems" role="group" aria-label="Colour of the card">
          {GEMS.map((gem) => (
            <button
              aria-label={formatMessage({ defaultMessage: "Only {gem} cards" }, { gem: NAME[gem] })}
              aria-pressed={gem === only}
              onClick={() => setOnly(gem === only ? undefined : gem)}
            >
              <Chip colour={gem} />
            </button>
          ))}
        </div>
        {children}
      </div>
      <div class="picker-rows">
        {(only ? [only] : GEMS).map((gem) => (
          <div key={gem} class="picker-cards">
            {row(gem).map((id) => (
              <button key={id} data-pick={id} onClick={(event) => pick(id, event.currentTarget)}>
                <CardFace id={id} />
                <span class="unseen">{describeCard(id)}</span>
              </button>
            ))}
          </div>
        ))}
      </div>
    </Dialog>
  );
}

export function NoblePicker({ title, nobles, onPick, onClose }: Props & { nobles: number[] }) {
  return (
    <Dialog title={title} wide onClose={onClose}>
      <div class="picker-nobles">
        {nobles.map((id) => (
          <button key={id} data-pick={id} onClick={() => onPick(id)}>
            <NobleTile id={id} />
            <span class="unseen">{describeNoble(id)}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
