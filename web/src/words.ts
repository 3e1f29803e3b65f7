import { cardOf, nobleOf } from "./api/about";
import type { Colour, Gem, Goal, Letters, LogEntry, Rules } from "./api/types";

export const GEMS = [..."WUGRK"] as Gem[];
export const COLOURS: Colour[] = [...GEMS, "Y"];
export const GOALS: Goal[] = ["points", "cards", "both"];
export const TAKES: { value: Rules["takes"]; text: string }[] = [
  { value: "three", text: "Three" },
  { value: "up-to-three", text: "Up to three" },
];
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
export const percent = (share: number) => `${Math.round(100 * share)}%`;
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
    points: counted(target, "point"),
    cards: "7 of every gem",
    both: `${counted(target, "point")} and 7 of every gem`,
  })[goal];

/** To follow other words on the rules; empty unless one of these house rules is in force. */
export const houseText = ({ takes, extra_nobles }: Rules) =>
  (takes === "up-to-three" ? " · take up to three gems" : "") +
  (extra_nobles ? " · extra nobles" : "");

export const soloText = ({ solo, goal, target }: Rules) =>
  solo && goal ? `Solo ${solo}: ${goalText(goal, target)}` : "";

/** Returns an empty text if nobody has declined. */
export const declinedText = (names: string[]) =>
  names.length ? `${listed(names)} declined the rematch.` : "";

export const dayText = (day: string) =>
  new Date(`${day}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "long" });

/** The round, counted from 1, that follows this many finished turns. */
export const roundOf = (turns: number, players: number) => Math.floor(turns / players) + 1;

/** The log, cut into turns. */
export function turnsOf(log: LogEntry[]) {
  const turns: LogEntry[][] = [];
  for (const entry of log) (turns[entry.turn - log[0].turn] ??= []).push(entry);
  return turns;
}

export const tellTurn = (steps: LogEntry[]) => steps.map((step) => step.text).join(", then ");
