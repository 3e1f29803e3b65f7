/** Makes the page's links work on a static host, which knows neither its screens nor the API. */

import { type VNode, options } from "preact";
import { transport } from "../api/transport";
import { hrefOf } from "../location";
import { showError } from "../ui/Toasts";

/** Safari reads a file only after the player has agreed to the download. */
const FILE_KEPT_MS = 60_000;

export function adaptLinks() {
  const next = options.vnode;
  options.vnode = (vnode) => {
    if (vnode.type === "a") adapt(vnode as VNode<LinkProps>);
    next?.(vnode);
  };
}

interface LinkProps {
  href?: string;
  onClick?: (event: MouseEvent) => void;
  "data-href"?: string;
}

function adapt({ props }: VNode<LinkProps>) {
  const { href, onClick } = props;
  // Preact passes a link through the hook again when it copies one.
  if (!href?.startsWith("/") || props["data-href"]) return;
  props["data-href"] = href;
  if (!href.startsWith("/api/")) {
    props.href = hrefOf(href);
    return;
  }
  props.href = "#";
  props.onClick = (event) => {
    onClick?.(event);
    event.preventDefault();
    download(href).catch(showError);
  };
}

async function download(path: string) {
  const response = await transport.fetch(new Request(path));
  if (!response.ok) throw new Error(((await response.json()) as { detail: string }).detail);
  const link = document.createElement("a");
  link.download = fileName(response.headers.get("Content-Disposition") ?? "");
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), FILE_KEPT_MS);
}

function fileName(disposition: string) {
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  if (encoded) return decodeURIComponent(encoded);
  return /filename="?([^";]+)/.exec(disposition)?.[1] ?? "splendor";
}
