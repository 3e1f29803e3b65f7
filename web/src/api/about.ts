import { hrefOf } from "../location";
import { onSite } from "../site";
import { get } from "./client";
import type { About, Card, Rules, SoloLevel, View } from "./types";

/** The pieces, bots and limits are loaded once, before anything is drawn. */
export let about: About;

export async function loadAbout() {
  return (about = await get("/api/about"));
}

/** Returns the link with which others open an address of the page. */
export const linkTo = (address: string) =>
  (onSite ? location.origin : about.share.url) + hrefOf(address);

const LEVELS = 3;

export const cardOf = (id: number): Card =>
  about.cards[id - 1] ?? about.orient_cards[id - 1 - about.cards.length];
/** Returns the number of a card's deck. An unseen card is minus that number. */
export const deckOf = (id: number) => (id < 0 ? -id : (cardOf(id).deck ?? cardOf(id).level));
export const isOrientDeck = (deck: number) => deck > LEVELS;
export const levelOfDeck = (deck: number) => ((deck - 1) % LEVELS) + 1;
export const orientDeck = (level: number) => LEVELS + level;
/** Returns the cards on the table, with those of the Orient. */
export const faceUp = ({ market, orient = [] }: View) =>
  [...market, ...orient].flat().filter((card) => card !== null);
export const cityOf = (id: number) => about.cities[id - 1];
export const postOf = (id: number) => about.posts[id - 1];
export const nobleOf = (id: number) => about.nobles[id - 1];
export const noblesFor = ({ extra_nobles }: Rules) =>
  about.nobles.filter((noble) => extra_nobles || !noble.extra);
export const soloLevels = () => Object.keys(about.solo_turns) as SoloLevel[];
