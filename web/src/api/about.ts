import { get } from "./client";
import type { About, Rules, SoloLevel } from "./types";

/** The cards, nobles, bots and limits are loaded once, before anything is drawn. */
export let about: About;

export async function loadAbout() {
  return (about = await get("/api/about"));
}

export const cardOf = (id: number) => about.cards[id - 1];
export const nobleOf = (id: number) => about.nobles[id - 1];
export const noblesFor = ({ extra_nobles }: Rules) =>
  about.nobles.filter((noble) => extra_nobles || !noble.extra);
export const soloLevels = () => Object.keys(about.solo_turns) as SoloLevel[];
