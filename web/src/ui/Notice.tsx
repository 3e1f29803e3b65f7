import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** A page that has only one thing to say. */
export function Notice({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="page narrow panel rows">
      <h1>{title}</h1>
      <p>{children}</p>
      <a class="button primary" href="/">
        Home
      </a>
    </main>
  );
}

export function Loading({ error, wait }: { error?: string; wait?: string }) {
  if (error) return <Notice title="This cannot be opened">{error}</Notice>;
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
