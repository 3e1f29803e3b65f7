import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

export function useTitle(title?: string) {
  useEffect(() => {
    document.title = title ? `${title} · Splendor` : "Splendor";
  }, [title]);
}

/** Shows a panel with a title. */
export function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="part panel rows tight" aria-label={title}>
      <h2 class="label">{title}</h2>
      {children}
    </section>
  );
}
