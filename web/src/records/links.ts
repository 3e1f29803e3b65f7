/** A link holds the record itself, after the #, so nothing is stored and no log sees it. */

export function pathTo(record: string, at = 0) {
  const packed = btoa(String.fromCharCode(...new TextEncoder().encode(record)));
  const safe = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `/analysis${at ? `?at=${at}` : ""}#${safe}`;
}

export function recordIn(hash: string) {
  try {
    const bytes = atob(hash.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
    return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
  } catch {
    throw new Error("This link is damaged. It may have been cut short.");
  }
}
