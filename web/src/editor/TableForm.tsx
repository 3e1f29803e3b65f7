import { useState } from "preact/hooks";
import { about } from "../api/about";
import type { Draft } from "../api/types";
import { CardFace } from "../art/CardFace";
import { formatMessage } from "../messages";
import { COLOURS, describeCard } from "../words";
import { UNSET, freeCards, freeNobles, noblesLacking, withItem } from "./draft";
import { Counts, NobleList } from "./fields";
import { CardPicker, NoblePicker } from "./Pickers";

const LEVELS = [3, 2, 1];

interface Props {
  draft: Draft;
  edit: (part: Partial<Draft>) => void;
  /** This is true before the first turn, when the bank is full and no deck has run out. */
  fresh?: boolean;
}

/** Edits the market, the nobles and the bank. After each pick, the picker moves to the next gap. */
export function TableForm({ draft, edit, fresh }: Props) {
  const [slot, setSlot] = useState<{ level: number; place: number }>();
  const [seating, setSeating] = useState(false);
  const lacking = Math.max(0, noblesLacking(draft));

  function lay(level: number, place: number, card: number | null) {
    const market = withItem(
      draft.market,
      level - 1,
      withItem(draft.market[level - 1], place, card),
    );
    edit({ market });
    const open = [level, ...LEVELS].find((other) => market[other - 1].includes(UNSET));
    setSlot(open ? { level: open, place: market[open - 1].indexOf(UNSET) } : undefined);
    setSeating(!!fresh && !open && lacking > 0);
  }

  return (
    <section class="editor-table" aria-label="The table">
      <div class="editor-nobles">
        <NobleList nobles={draft.nobles} onChange={(nobles) => edit({ nobles })} />
        {Array.from({ length: lacking }, () => (
          <button class="vacant" onClick={() => setSeating(true)}>
            Noble
          </button>
        ))}
      </div>
      <div class="editor-market">
        {LEVELS.flatMap((level) =>
          draft.market[level - 1].map((card, place) => (
            <button
              class={card ? "" : card === UNSET ? "vacant" : "vacant spent"}
              onClick={() => setSlot({ level, place })}
            >
              {card ? (
                <CardFace id={card} />
              ) : card === UNSET ? (
                formatMessage({ defaultMessage: "Level {level}" }, { level })
              ) : (
                "Empty"
              )}
              {!!card && (
                <span class="unseen">
                  {formatMessage(
                    { defaultMessage: "Change: {card}" },
                    { card: describeCard(card) },
                  )}
                </span>
              )}
            </button>
          )),
        )}
      </div>
      {draft.solo && !fresh && (
        <Counts
          label="Bank"
          colours={COLOURS}
          most={about.limits.tokens}
          counts={draft.bank ?? {}}
          onChange={(bank) => edit({ bank })}
        />
      )}
      {slot && (
        <CardPicker
          title={formatMessage(
            { defaultMessage: "Level {level}, card {number}" },
            { level: slot.level, number: slot.place + 1 },
          )}
          cards={freeCards(draft, slot.level)}
          onPick={(card) => lay(slot.level, slot.place, card)}
          onClose={() => setSlot(undefined)}
        >
          {!fresh && (
            <button class="button" onClick={() => lay(slot.level, slot.place, null)}>
              Empty: the deck ran out
            </button>
          )}
        </CardPicker>
      )}
      {seating && (
        <NoblePicker
          title="Nobles on the table"
          nobles={freeNobles(draft)}
          onPick={(noble) => (edit({ nobles: [...draft.nobles, noble] }), setSeating(lacking > 1))}
          onClose={() => setSeating(false)}
        />
      )}
    </section>
  );
}
