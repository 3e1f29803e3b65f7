import { about, noblesFor } from "../api/about";
import type { Draft, Holdings, Position } from "../api/types";
import { formatMessage, listed } from "../messages";
import { usePreference } from "../preferences";
import { STANDARD, rulesIn } from "../rules/rules";
import { roundOf, unnamedPlayer } from "../words";

/** This marks a place in the market whose card is still to be picked. An empty place is null. */
export const UNSET = 0;

export const newcomer = (seat: number): Holdings => ({
  name: unnamedPlayer(seat),
  points: 0,
  tokens: {},
  bonuses: {},
  reserved: [],
  nobles: [],
});

export const BLANK: Draft = {
  ...STANDARD,
  round: 1,
  to_move: 0,
  bank: {},
  market: [1, 2, 3].map(() => [UNSET, UNSET, UNSET, UNSET]),
  nobles: [],
  players: [0, 1].map(newcomer),
};

/** Keeps the draft in the browser's storage, so that a reload does not lose it. */
export const useDraft = () => usePreference("draft", BLANK);

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

export const isEntered = (player: Holdings, seat: number) => !same(player, newcomer(seat));

/** Returns true if replacing the draft with `next` would lose something that was entered. */
export const wouldLose = (draft: Draft, next: Draft) =>
  !same(draft, next) &&
  (draft.players.some(isEntered) || draft.nobles.length > 0 || draft.market.flat().some(Boolean));

export function draftOf({ view, bonuses }: Position, names: string[]): Draft {
  return {
    ...rulesIn(view.rules),
    round: roundOf(view.turn, names.length),
    to_move: view.to_move ?? 0,
    bank: view.bank,
    market: view.market,
    nobles: view.nobles,
    players: view.players.map(({ points, tokens, nobles, reserved, blind }, seat) => ({
      name: names[seat],
      points,
      tokens,
      nobles,
      bonuses: bonuses[seat],
      reserved: reserved.map((card, place) => ({ card, blind: blind[place] })),
    })),
  };
}

const cardsIn = ({ market, players }: Draft) => [
  ...market.flat(),
  ...players.flatMap((player) => player.reserved.map(({ card }) => card)),
];

const noblesIn = ({ nobles, players }: Draft) => [
  ...nobles,
  ...players.flatMap((player) => player.nobles),
];

export const freeCards = (draft: Draft, level: number) =>
  about.cards
    .filter((card) => card.level === level && !cardsIn(draft).includes(card.id))
    .map((card) => card.id);

export const freeNobles = (draft: Draft) =>
  noblesFor(draft)
    .map((noble) => noble.id)
    .filter((id) => !noblesIn(draft).includes(id));

export const noblesLacking = (draft: Draft) => draft.players.length + 1 - noblesIn(draft).length;

export const withItem = <T>(items: T[], place: number, item: T) =>
  items.map((old, n) => (n === place ? item : old));

/** Says how many cards and nobles are missing from the table. It is empty if none is. */
export function stillToPick(draft: Draft) {
  const cards = draft.market.flat().filter((id) => id === UNSET).length;
  const nobles = noblesLacking(draft);
  const missing = [
    cards > 0 &&
      formatMessage({ defaultMessage: "{cards, plural, one {# card} other {# cards}}" }, { cards }),
    nobles > 0 &&
      formatMessage(
        { defaultMessage: "{nobles, plural, one {# noble} other {# nobles}}" },
        { nobles },
      ),
  ].filter((text) => text !== false);
  return missing.length
    ? formatMessage({ defaultMessage: "Still to pick: {pieces}." }, { pieces: listed(missing) })
    : "";
}
