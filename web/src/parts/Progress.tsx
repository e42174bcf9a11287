import type { JSX } from "preact";
import type { Answer } from "./useAnswer";

/** Shows long work with a way to cancel it, and says so if it failed. Its style hides it until work has taken a moment. */
export function Progress({ answer, doing }: { answer: Answer<unknown>; doing: string }): JSX.Element | null {
  if (answer.state === "done") return null;
  if (answer.state === "working") {
    const { progress } = answer;
    return (
      <div class="working">
        <span>{doing}…</span>
        {progress ? (
          <progress aria-label={doing} value={progress.done} max={progress.total} />
        ) : (
          <progress aria-label={doing} />
        )}
        <button onClick={answer.cancel}>Cancel</button>
      </div>
    );
  }
  return (
    <div class={answer.state === "failed" ? "banner error" : "banner"} role="alert">
      <p>
        {answer.state === "failed" ? "The engine stopped. Nothing that you wrote is lost." : "Cancelled."}
        {answer.failure && <small>{answer.failure}</small>}
      </p>
      <button onClick={answer.retry}>Try again</button>
    </div>
  );
}
