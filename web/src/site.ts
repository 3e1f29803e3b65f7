/** Tells the static site, where Python runs in the browser, from the page of a server. */

import type { FunctionComponent } from "preact";

/** This is the folder that holds Python. Only the static site has one. */
export const pythonFolder = document.querySelector<HTMLMetaElement>(
  "meta[name=splendor-python]",
)?.content;

export const onSite = !!pythonFolder;

/** The site fills these in as it starts, so that a server's page never loads their code. */
export const siteParts: Record<"HomeNotice" | "ThisDevice", FunctionComponent> = {
  HomeNotice: () => null,
  ThisDevice: () => null,
};
