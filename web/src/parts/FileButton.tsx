import type { JSX } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  label: string;
  accept?: string;
  onFile: (file: File) => void;
}

export function FileButton({ label, accept, onFile }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    if (file) onFile(file);
    // So that choosing the same file again counts as a change.
    currentTarget.value = "";
  };
  return (
    <>
      <button onClick={() => input.current?.click()}>{label}</button>
      <input ref={input} type="file" accept={accept} hidden onChange={take} />
    </>
  );
}
