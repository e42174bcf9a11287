import type { JSX } from "preact";

const PATHS = {
  library: "M4 4h4v16H4zM8 7h4v13H8zM14 7l4-1 3 13-4 1z",
  sheet: "M6 3h9l4 4v14H6zM9 10h7M9 14h7M9 18h4",
  rules: "M9 7l-5 5 5 5M15 7l5 5-5 5",
  dice: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 17l4-1M21 17l-4-1",
  check: "M4 13l5 5L20 6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  theme: "M20 14.500A8.500 8.500 0 019.500 4 8.500 8.500 0 1020 14.500z",
  about: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v5M12 8v.010",
  close: "M6 6l12 12M18 6L6 18",
  add: "M12 5v14M5 12h14",
  up: "M12 19V5M6 11l6-6 6 6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}

export function IconButton({ icon, label, onClick, disabled }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} onClick={onClick} disabled={disabled}>
      <Icon name={icon} />
    </button>
  );
}
