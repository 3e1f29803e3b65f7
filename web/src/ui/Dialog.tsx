import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../art/Icon";
import { classes } from "./classes";
import { useFocusBack } from "./useFocusBack";
import "./dialog.css";

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** It hangs from the top, so that what arrives late at its end moves nothing above. */
  growing?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, wide, growing, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useFocusBack();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={classes("", { wide, growing })}
      aria-label={title}
      onClose={onClose}
      onMouseDown={(event) => event.target === dialog.current && onClose()}
    >
      <div class="rows">
        <header>
          <h2>{title}</h2>
          <button class="button plain" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </header>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmProps extends Props {
  action: string;
  cancel?: string;
  onConfirm: () => void;
}

export function Confirm({
  action,
  cancel = "Cancel",
  onConfirm,
  children,
  ...dialog
}: ConfirmProps) {
  return (
    <Dialog {...dialog}>
      {children}
      <div class="buttons">
        <button class="button primary" onClick={() => (dialog.onClose(), onConfirm())}>
          {action}
        </button>
        <button class="button" autofocus onClick={dialog.onClose}>
          {cancel}
        </button>
      </div>
    </Dialog>
  );
}
