import type { ComponentChildren } from "preact";

interface Props {
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Check({ onChange, children, ...box }: Props) {
  return (
    <label class="check">
      <input type="checkbox" onChange={(e) => onChange(e.currentTarget.checked)} {...box} />
      <span>{children}</span>
    </label>
  );
}
