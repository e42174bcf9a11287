// What the workbench is, with the credits and the licences of all that is in it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import licence from "../engine/pkg/LICENSE-MIT?raw";
import notices from "../engine/pkg/NOTICE.md?raw";
import { Dialog } from "./parts/Dialog";
import { IconButton } from "./parts/Icon";

/** The texts are broken into lines for a wider window than this. */
const unwrapped = (text: string): string => text.replace(/(?<=\S)\n *(?=[\p{L}("`])/gu, " ");

export function About(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="about" label="About" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="About the workbench" onClose={() => setOpen(false)}>
          <p>
            You give what you choose, such as scores, armor and damage dice, and the rules work out every other number.
            It all runs in this page, which sends nothing anywhere. Your work is saved in this browser alone.
          </p>
          <p>
            The built-in creatures and rules are from the System Reference Documents 5.2.1, 5.1 and 3.5 by Wizards of
            the Coast.
          </p>
          <textarea
            class="code"
            aria-label="Credits and licences"
            readOnly
            rows={14}
            value={unwrapped([notices, licence, document.getElementById("licences")?.textContent].join("\n"))}
          />
        </Dialog>
      )}
    </>
  );
}
