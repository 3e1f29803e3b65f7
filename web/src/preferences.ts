import { useState } from "preact/hooks";
import { onSite } from "./site";

/** All the sites of one host share `localStorage`, so the static site marks its keys as its own. */
const PREFIX = onSite ? `splendor ${new URL(".", location.href).pathname} ` : "";

export const storageKey = (key: string) => PREFIX + key;

// Storage may be blocked or full; a preference is then simply forgotten.

export function preference<T>(key: string, usual: T): T {
  try {
    return JSON.parse(localStorage.getItem(storageKey(key)) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

export function keepPreference(key: string, value: unknown) {
  try {
    localStorage.setItem(storageKey(key), JSON.stringify(value));
  } catch {
    return;
  }
}

export function usePreference<T>(key: string, usual: T) {
  const [value, setValue] = useState(() => preference(key, usual));
  function keep(next: T) {
    setValue(next);
    keepPreference(key, next);
  }
  return [value, keep] as const;
}

/** Removes all that the page keeps in `localStorage`. It throws if that storage is blocked. */
export function clearStorage() {
  for (const key of Object.keys(localStorage))
    if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
