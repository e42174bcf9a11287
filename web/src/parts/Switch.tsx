import type { JSX } from "preact";

interface Props<T> {
  label: string;
  options: readonly T[];
  value: T;
  onChange: (value: T) => void;
}

/** A few buttons, of which one is pressed. */
export function Switch<T extends string>({ label, options, value, onChange }: Props<T>): JSX.Element {
  return (
    <div class="switch" role="group" aria-label={label}>
      {options.map((option) => (
        <button key={option} data-option={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {option}
        </button>
      ))}
    </div>
  );
}
