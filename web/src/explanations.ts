/** Says in words what each piece of the expansions is and does. */

import { cardOf, cityOf, postOf } from "./api/about";
import type { Effect } from "./api/types";
import { formatMessage } from "./messages";
import { NAME, describeCards } from "./words";

const EFFECTS: Record<Exclude<Effect, "discard">, string> = {
  gold: "It gives no bonus. Give it up in a later purchase, and it pays as two gold.",
  copy: "It becomes a card of any gem that you already have a card of, with one bonus.",
  double: "It gives two bonuses, but is one card for nobles, posts and cities.",
  copy_take1: "It becomes a card of a gem that you have, and brings a level 1 card for free.",
  take2: "It brings a face-up level 2 card for free.",
};

/** Says what a card of the Orient does. The text is empty for any other card. */
export function effectText(id: number) {
  if (id < 0) return "";
  const { effect, discard } = cardOf(id);
  if (effect !== "discard") return effect ? EFFECTS[effect] : "";
  return formatMessage(
    { defaultMessage: "You give up two {gem} cards for it, copies first, with their points." },
    { gem: discard && NAME[discard] },
  );
}

export function describeCity(id: number) {
  const { name, points, needs, any } = cityOf(id);
  const cards = describeCards(needs);
  return formatMessage(
    {
      defaultMessage:
        "{any, plural, =0 {{named, select, true {{name} needs {points} points, with {cards}.} other {{name} needs {points} points.}}} other {{named, select, true {{name} needs {points} points, with {cards} and {any} cards of any one other gem.} other {{name} needs {points} points, with {any} cards of any one gem.}}}}",
    },
    { name, points, cards, any, named: !!cards },
  );
}

/** Each post has a few words for its tile, and its power in full. */
const POWERS = [
  ["Gem after buying", "After each purchase, take one gem from the bank."],
  ["Gem after a pair", "After taking two of one gem, take one of another."],
  ["Gold counts twice", "Each gold that you pay stands in for two of one gem."],
  ["Draw two, keep one", "When you reserve from a deck, see two cards and keep one."],
  ["A point per post", "Each of your posts is worth one point, this one included."],
];

export const postCaption = (id: number) => POWERS[id - 1][0];
export const postPower = (id: number) => POWERS[id - 1][1];
export const postName = (id: number) =>
  formatMessage({ defaultMessage: "Trading post {id}" }, { id });

export const describePost = (id: number) =>
  formatMessage(
    { defaultMessage: "Trading post {id} needs {cards}. {power}" },
    { id, cards: describeCards(postOf(id).needs), power: postPower(id) },
  );
