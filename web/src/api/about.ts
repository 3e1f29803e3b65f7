import { get } from "./client";
import type { About, SoloLevel } from "./types";

/** The cards, nobles, bots and limits are loaded once, before anything is drawn. */
export let about: About;

export async function loadAbout() {
  return (about = await get("/api/about"));
}

export const cardOf = (id: number) => about.cards[id - 1];
export const nobleOf = (id: number) => noblesWith(true)[id - 1];
export const noblesWith = (extra?: boolean) => [
  ...about.nobles,
  ...(extra ? about.extra_nobles : []),
];
export const soloLevels = () => Object.keys(about.solo_turns) as SoloLevel[];
