import type { ComponentChildren } from "preact";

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

export function Loading({ error }: { error?: string }) {
  if (error) return <Notice title="This cannot be opened">{error}</Notice>;
  return (
    <main class="page narrow quiet" aria-busy="true">
      Laying the table…
    </main>
  );
}
