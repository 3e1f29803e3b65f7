import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "../art/Icon";
import logo from "../art/icon.svg";
import { Dialog } from "./Dialog";
import { RulesText } from "./RulesText";
import "./top-bar.css";

export function TopBar({
  status,
  children,
}: {
  status?: ComponentChildren;
  children?: ComponentChildren;
}) {
  const [rules, setRules] = useState(false);
  return (
    <header class="top-bar">
      <a href="/" class="wordmark" aria-label="Splendor home">
        <img src={logo} alt="" />
        <span class={status ? "wide-only" : ""}>Splendor</span>
      </a>
      <div class="top-status">{status}</div>
      {children}
      <Tool icon="book" text="Rules" onClick={() => setRules(true)} />
      {rules && (
        <Dialog title="The rules" wide onClose={() => setRules(false)}>
          <RulesText />
        </Dialog>
      )}
    </header>
  );
}

interface ToolProps {
  icon: IconName;
  text: string;
  /** Shown on hovering, in place of the text. */
  tip?: string;
  onClick: () => void;
  disabled?: boolean;
}

export function Tool({ icon, text, tip = text, ...button }: ToolProps) {
  return (
    <button class="button plain" title={tip} {...button}>
      <Icon name={icon} />
      <span class="wide-only">{text}</span>
    </button>
  );
}
