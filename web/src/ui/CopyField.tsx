import { useRef, useState } from "preact/hooks";

export function CopyField({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      setCopied(document.execCommand("copy")); // Over plain HTTP there is no clipboard object.
    }
  }
  return (
    <div class="inline">
      <input
        ref={field}
        readOnly
        aria-label={label}
        value={text}
        onFocus={(e) => e.currentTarget.select()}
      />
      <button class="button primary" onClick={copy} aria-live="polite">
        {copied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
