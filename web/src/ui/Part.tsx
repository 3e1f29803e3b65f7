import type { ComponentChildren } from "preact";

/** A titled panel of a page. */
export function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="part panel rows tight" aria-label={title}>
      <h2 class="label">{title}</h2>
      {children}
    </section>
  );
}
