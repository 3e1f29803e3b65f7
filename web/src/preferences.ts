import { useState } from "preact/hooks";

// Storage may be blocked or full; a preference is then simply forgotten.

export function preference<T>(key: string, usual: T): T {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

export function usePreference<T>(key: string, usual: T) {
  const [value, setValue] = useState(() => preference(key, usual));
  function keep(next: T) {
    setValue(next);
    try {
      localStorage.setItem(key, JSON.stringify(next));
    } catch {
      return;
    }
  }
  return [value, keep] as const;
}
