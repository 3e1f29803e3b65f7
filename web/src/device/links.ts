/** Makes the page's links work on a static host, which knows neither its screens nor the API. */

import { type VNode, options } from "preact";
import { download } from "../api/files";
import { hrefOf } from "../location";
import { showError } from "../ui/Toasts";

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
    download(new Request(href)).catch(showError);
  };
}
