import { cardOf, nobleOf } from "./api/about";
import type { Colour, Gem, Goal, Letters, LogEntry, Rules, SoloDeal } from "./api/types";

export const GEMS = [..."WUGRK"] as Gem[];
export const COLOURS: Colour[] = [...GEMS, "Y"];
export const NAME = { W: "diamond", U: "sapphire", G: "emerald", R: "ruby", K: "onyx", Y: "gold" };
const PLURAL = { ...NAME, W: "diamonds", U: "sapphires", G: "emeralds", R: "rubies" };

export const coloursOf = (letters: Letters) => [...letters] as Colour[];
export const countOf = (colour: Colour, letters: Letters) => letters.split(colour).length - 1;
export const total = (counts: object) => Object.values(counts).reduce((a, b) => a + b, 0) as number;
export const lettersOf = (counts: Partial<Record<Colour, number>>) =>
  COLOURS.map((colour) => colour.repeat(counts[colour] ?? 0)).join("");

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text: string) => capital(text).replace(/[^.!?]$/, "$&.");
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (items: string[]) => new Intl.ListFormat("en-GB").format(items);
export const gems = (colour: Colour, count: number) =>
  `${count} ${(count === 1 ? NAME : PLURAL)[colour]}`;

export function describe(letters: Letters) {
  const present = COLOURS.filter((colour) => letters.includes(colour));
  return listed(present.map((colour) => gems(colour, countOf(colour, letters)))) || "nothing";
}

export function describeCard(id: number) {
  if (id < 0) return `An unseen level ${-id} card`;
  const { level, bonus, points, cost } = cardOf(id);
  const worth = counted(points, "point");
  return `Level ${level} ${NAME[bonus]} card, ${worth}, costs ${describe(lettersOf(cost))}`;
}

export function describeNoble(id: number) {
  const { points, needs } = nobleOf(id);
  return `Noble, ${points} points, needs bonuses of ${describe(lettersOf(needs))}`;
}

export const goalText = (goal: Goal, target = 15) =>
  ({
    points: `${target} points`,
    cards: "7 of every gem",
    both: `${target} points and 7 of every gem`,
  })[goal];

export const soloText = ({ solo, goal, target }: Rules) =>
  solo && goal ? `Solo ${solo}: ${goalText(goal, target)}` : "";

export const dayText = (day: string) =>
  new Date(`${day}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "long" });

/** The kind of deal, and on a second line what is known of it. */
export function dealText({ par, arranged, day, retry }: Partial<SoloDeal>) {
  const kind = day ? "Daily deal" : par ? "Winnable deal" : arranged ? "Deal" : "Plain shuffle";
  const known = [par && `par ${par}`, arranged && "arranged\u00a0decks"]
    .filter(Boolean)
    .join(" · ");
  return `${kind}${retry ? " · retry" : ""}\n${capital(known)}`.trim();
}

/** The log, cut into turns. */
export function turnsOf(log: LogEntry[]) {
  const turns: LogEntry[][] = [];
  for (const entry of log) (turns[entry.turn - log[0].turn] ??= []).push(entry);
  return turns;
}

export const tellTurn = (steps: LogEntry[]) => steps.map((step) => step.text).join(", then ");
