import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Failure } from "../api/useLoader";

interface Props {
  title: string;
  retry?: () => void;
  children: ComponentChildren;
}

/** A page that has only one thing to say. */
export function Notice({ title, retry, children }: Props) {
  return (
    <main class="page narrow panel rows">
      <h1>{title}</h1>
      <p>{children}</p>
      {retry && (
        <button class="button primary" onClick={retry}>
          Try again
        </button>
      )}
      <a class={retry ? "button" : "button primary"} href="/">
        Home
      </a>
    </main>
  );
}

export function Loading({ failure, wait }: { failure?: Failure; wait?: string }) {
  if (failure) {
    return (
      <Notice title="This cannot be opened" retry={failure.retry}>
        {failure.message}
      </Notice>
    );
  }
  return (
    <main class="page narrow quiet" aria-busy="true">
      {wait ? <Wait>{wait}</Wait> : "Laying the table…"}
    </main>
  );
}

/** Says what is being waited for. */
export function Wait({ children }: { children: ComponentChildren }) {
  const line = useRef<HTMLParagraphElement>(null);
  useEffect(() => void line.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <p ref={line} class="wait quiet small" role="status">
      {children}
    </p>
  );
}
