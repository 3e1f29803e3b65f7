import { get } from "./client";
import type { About, SoloLevel } from "./types";

/** Loaded once, before anything is drawn. */
export let about: About;

export async function loadAbout() {
  about = await get<About>("/about");
}

export const cardOf = (id: number) => about.cards[id - 1];
export const nobleOf = (id: number) => noblesWith(true)[id - 1];
export const noblesWith = (extra?: boolean) => [
  ...about.nobles,
  ...(extra ? about.extra_nobles : []),
];
export const soloLevels = () => Object.keys(about.solo_turns) as SoloLevel[];
