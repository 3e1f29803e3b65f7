/**
 * Words a sentence that has parameters. Write the whole sentence as a literal `defaultMessage` in
 * ICU syntax, with `plural` and `select` for its variants, so that `formatjs extract` can find it.
 */

import { IntlMessageFormat } from "intl-messageformat";

import { type ComponentChildren, h } from "preact";

export const LOCALE = "en-GB";

type Values = Record<string, string | number | boolean | null | undefined>;

const formats = new Map<string, IntlMessageFormat>();

function formatOf(message: string) {
  const format = formats.get(message) ?? new IntlMessageFormat(message, LOCALE);
  formats.set(message, format);
  return format;
}

export const formatMessage = (descriptor: { defaultMessage: string }, values: Values) =>
  formatOf(descriptor.defaultMessage).format(values) as string;

/** Words a sentence like `formatMessage`, and sets what stands between <b> and </b> in bold. */
export function formatBold(descriptor: { defaultMessage: string }, values: Values) {
  const b = (children: ComponentChildren) => h("b", null, children);
  return formatOf(descriptor.defaultMessage).format<ComponentChildren>({ ...values, b });
}

const lists = new Intl.ListFormat(LOCALE);

/** Joins items as in "Ann, Ben and Cy". */
export const listed = (items: string[]) => lists.format(items);

/** Joins whole sentences, and leaves out those that do not apply. */
export const paragraph = (...sentences: unknown[]) => sentences.filter(Boolean).join(" ");

/** Joins short facts with dots between them, and leaves out those that do not apply. */
export const facts = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");
