import type { LessonName } from "../api/types";
import { EXPANSIONS } from "../rules/rules";

/** Each lesson has a name and says what it adds. The list of lessons is in this order. */
export const LESSONS: Record<LessonName, { name: string; adds: string }> = {
  basics: { name: "The base game", adds: "Gems, cards and nobles, from the first turn to a win." },
  solo: { name: "Solo", adds: "Race alone against the shrinking bank." },
  ...EXPANSIONS,
};
