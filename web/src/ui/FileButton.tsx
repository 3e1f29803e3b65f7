import type { ButtonHTMLAttributes } from "preact";
import { useRef } from "preact/hooks";

type Props = Pick<ButtonHTMLAttributes, "class" | "title" | "disabled" | "children">;

export function FileButton({ onFile, ...button }: Props & { onFile: (file: File) => void }) {
  const field = useRef<HTMLInputElement>(null);
  function chosen(input: HTMLInputElement) {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = ""; // So that the same file, mended, can be chosen again.
  }
  return (
    <>
      <button class="button" {...button} onClick={() => field.current?.click()} />
      <input ref={field} type="file" hidden onChange={(event) => chosen(event.currentTarget)} />
    </>
  );
}
