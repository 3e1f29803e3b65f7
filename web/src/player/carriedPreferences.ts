/** Lists what an export takes along from the browser's storage. Each value travels as JSON text. */

import { keepPreference, preference } from "../preferences";

const isText = (value: unknown) => typeof value === "string";
const isSwitch = (value: unknown) => typeof value === "boolean";
const areTexts = (value: unknown) => Array.isArray(value) && value.every(isText);
const fieldsOf = (value: unknown) => Object(value) as Record<string, unknown>;

/** A file can hold anything, so each preference has a check of its value. */
const CARRIED: Record<string, (value: unknown) => boolean> = {
  name: isText,
  sound: isSwitch,
  bot: isText,
  opponents: (value) => value === 1 || value === 2 || value === 3,
  solo: (value) => areTexts([fieldsOf(value).solo, fieldsOf(value).goal]),
  "analysis-on": isSwitch,
  "analysis-bot": isText,
  "skipped-puzzles": areTexts,
  "follow-names": (value) => areTexts(value) && (value as string[]).length === 4,
  // Once a followed game has been kept, it travels with the player's other games.
  followed(value) {
    const { record, pending = "", kept } = fieldsOf(value);
    return areTexts([record, pending]) && kept === undefined;
  },
};

export function preferencesToCarry() {
  const carried: Record<string, string> = {};
  for (const [key, fits] of Object.entries(CARRIED)) {
    const value = preference<unknown>(key, null);
    if (fits(value)) carried[key] = JSON.stringify(value);
  }
  return carried;
}

/** Keeps the preferences that have no value in this browser yet, and returns how many those are. */
export function adoptPreferences(carried: Record<string, string>) {
  let count = 0;
  for (const [key, fits] of Object.entries(CARRIED)) {
    const value = parsed(carried[key]);
    if (!fits(value) || preference<unknown>(key, "") !== "") continue;
    keepPreference(key, value);
    count += 1;
  }
  return count;
}

function parsed(text = "null"): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
