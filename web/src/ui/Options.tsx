import { useId } from "preact/hooks";
import "./options.css";

interface Props<T> {
  label: string;
  value: T;
  options: { value: T; text: string; note?: string }[];
  onChange: (value: T) => void;
}

/** One of a few, as a row of tiles. */
export function Options<T>({ label, value, options, onChange }: Props<T>) {
  const group = useId();
  return (
    <fieldset>
      <legend class="label">{label}</legend>
      <div class="options">
        {options.map((option) => (
          <label>
            <input
              type="radio"
              name={group}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.text}
            {option.note && <small>{option.note}</small>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
