// Where the user is: `#library`, or `#sheet/data/ann.ron`. The address holds it, so Back and reloading work.

import { signal } from "@preact/signals";

export interface Route {
  screen: string;
  /** What the screen shows, such as a file. It may be empty. */
  subject: string;
}

function readAddress(): Route {
  const [screen = "", ...rest] = location.hash.slice(1).split("/");
  try {
    return { screen, subject: decodeURIComponent(rest.join("/")) };
  } catch {
    return { screen, subject: rest.join("/") };
  }
}

export const route = signal(readAddress());
addEventListener("hashchange", () => (route.value = readAddress()));

export function addressOf(screen: string, subject = ""): string {
  return subject ? `#${screen}/${encodeURIComponent(subject).replaceAll("%2F", "/")}` : `#${screen}`;
}

export function go(screen: string, subject = "", how: "push" | "replace" = "push"): void {
  if (how === "push") history.pushState(null, "", addressOf(screen, subject));
  else history.replaceState(null, "", addressOf(screen, subject));
  route.value = { screen, subject };
}
