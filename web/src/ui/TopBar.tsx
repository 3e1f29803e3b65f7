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

/** A tool that is disabled can still have the focus, so using it up does not lose the focus. */
export function Tool({ icon, text, tip = text, onClick, disabled }: ToolProps) {
  return (
    <button
      class="button plain"
      title={tip}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
      <span class="wide-only">{text}</span>
    </button>
  );
}
