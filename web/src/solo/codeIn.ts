const IN_LINK = /(?:\/|%2F)deal(?:\/|%2F)([a-z\d][a-z\d\s]*)/i;
/** A code starts with the digit of its format, and is longer than any word. */
const BARE = /(?:^|[^a-z\d])(\d[a-z\d]{19}[a-z\d\s]*)/i;
const WORD = /^([A-Z]?[a-z]*|[A-Z]+|\d+)$/;

/** The deal code in a pasted message or link, also if a mail program broke it into lines. */
export function codeIn(text: string) {
  const found = text.match(IN_LINK) ?? text.match(BARE);
  const pieces = found?.[1].split(/\s+/) ?? [];
  const end = pieces.findIndex((piece, place) => place > 0 && WORD.test(piece));
  return pieces.slice(0, end < 0 ? undefined : end).join("");
}
