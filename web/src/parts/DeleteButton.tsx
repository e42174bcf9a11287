import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { baseName } from "../store/names";
import { work } from "../store/work";
import { Dialog } from "./Dialog";

/** The files that quote this one's path. Their text is searched, so that one with errors counts too. */
function usersOf(file: string): string[] {
  const addressOf = (path: string): string => new URL(`file:///${path}`).pathname;
  const names = (user: string, text: string): boolean => {
    const folders = [user.slice(0, -baseName(user).length), "data/", "rules/"];
    const quoted = text.match(/(?<=")[^"\n]+\.(?:ron|rules)(?=")/g) ?? [];
    return quoted.some((path) => folders.some((folder) => addressOf(folder + path) === addressOf(file)));
  };
  return Object.entries(work.files.value)
    .filter(([user, text]) => user !== file && names(user, text))
    .map(([user]) => user);
}

/** Asks first if other files need this one. */
export function DeleteButton({ file, onDelete }: { file: string; onDelete: () => void }): JSX.Element {
  const [users, setUsers] = useState<string[]>([]);
  const close = (): void => setUsers([]);
  const ask = (): void => {
    const found = usersOf(file);
    if (found.length > 0) setUsers(found);
    else onDelete();
  };
  const confirm = (): void => {
    close();
    onDelete();
  };
  return (
    <>
      <button onClick={ask}>Delete</button>
      {users.length > 0 && (
        <Dialog title={`Delete ${baseName(file)}?`} onClose={close}>
          <p>These files use it, and will have errors without it: {users.map(baseName).join(", ")}.</p>
          <div class="row end">
            <button onClick={close}>Keep it</button>
            <button onClick={confirm}>Delete anyway</button>
          </div>
        </Dialog>
      )}
    </>
  );
}
