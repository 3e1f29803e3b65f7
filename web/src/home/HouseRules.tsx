import { useRef, useState } from "preact/hooks";
import type { Rules } from "../api/types";
import { Options } from "../ui/Options";
import { TAKES } from "../words";

const HIGHEST_TARGET = 99;

export type House = Pick<Rules, "target" | "takes" | "extra_nobles">;

export function HouseRules({
  value,
  solo,
  onChange,
}: {
  value: House;
  solo: boolean;
  onChange: (value: House) => void;
}) {
  const fold = useRef<HTMLDetailsElement>(null);
  const [first] = useState(value.target);
  const [refused, setRefused] = useState(false);

  function type({ validity, valueAsNumber }: HTMLInputElement) {
    if (!validity.valid) return;
    setRefused(false);
    onChange({ ...value, target: valueAsNumber });
  }
  /** A browser points out no field that is folded away. */
  function refuse() {
    fold.current?.setAttribute("open", "");
    setRefused(true);
  }

  return (
    <details ref={fold}>
      <summary class="quiet">House rules</summary>
      <div class="house-rules">
        <label class="field">
          <span class="label">Points to win</span>
          <input
            type="number"
            min={1}
            max={HIGHEST_TARGET}
            required
            defaultValue={first}
            aria-invalid={refused}
            onInput={(event) => type(event.currentTarget)}
            onInvalid={refuse}
          />
        </label>
        <Options
          label="Different gems"
          value={value.takes}
          onChange={(takes) => onChange({ ...value, takes })}
          options={TAKES}
        />
        {refused && (
          <p class="refusal small" role="alert">
            The points to win are a whole number from 1 to {HIGHEST_TARGET}.
          </p>
        )}
        {!solo && (
          <Options
            label="Nobles"
            value={!!value.extra_nobles}
            onChange={(extra_nobles) => onChange({ ...value, extra_nobles })}
            options={[
              { value: false, text: "The ten" },
              { value: true, text: "Two extra", note: "as on Board Game Arena" },
            ]}
          />
        )}
      </div>
    </details>
  );
}
