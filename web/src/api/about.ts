import { get } from "./client";
import type { About, SoloLevel } from "./types";

/** Loaded once, before anything is drawn. */
export let about: About;

export async function loadAbout() {
  about = await get<About>("/about");
}

export const cardOf = (id: number) => about.cards[id - 1];
export const nobleOf = (id: number) => about.nobles[id - 1];
export const soloLevels = () => Object.keys(about.solo_turns) as SoloLevel[];
