/**
 * A link holds the record itself after the #, so nothing is stored and no server log sees it. A
 * checksum comes first, to detect a link that was cut short. Older links have none.
 */

const DAMAGED = "This link is damaged. It may have been cut short.";
/** The server reads a body of this type with its strict parser, and interprets nothing. */
const STRICT = "text/vnd.splendor";

/** Returns the FNV-1a hash of a text. */
function checksum(text: string) {
  let sum = 0x811c9dc5;
  for (const letter of text) sum = Math.imul(sum ^ letter.charCodeAt(0), 0x01000193);
  return (sum >>> 0).toString(36);
}

export function pathTo(record: string, at = 0) {
  const packed = btoa(String.fromCharCode(...new TextEncoder().encode(record)));
  const safe = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `/analysis${at ? `?at=${at}` : ""}#2.${checksum(safe)}.${safe}`;
}

export function recordIn(hash: string) {
  const [, sum, safe] = /^#(?:2\.(\w+)\.)?([\w=-]+)\.?$/.exec(hash) ?? [];
  try {
    if (!safe || (sum && sum !== checksum(safe))) throw new Error();
    const bytes = atob(safe.replaceAll("-", "+").replaceAll("_", "/"));
    return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], { type: STRICT });
  } catch {
    throw new Error(DAMAGED);
  }
}
