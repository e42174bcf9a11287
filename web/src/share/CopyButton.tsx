import type { JSX } from "preact";
import { useState } from "preact/hooks";

export function CopyButton({ text }: { text: string }): JSX.Element {
  const [outcome, setOutcome] = useState({ text: "", label: "" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, label: "Copied" });
    } catch {
      setOutcome({ text, label: "The browser refused: select it and copy" });
    }
  };
  return (
    <button aria-live="polite" onClick={() => void copy()}>
      {outcome.text === text ? outcome.label : "Copy"}
    </button>
  );
}
