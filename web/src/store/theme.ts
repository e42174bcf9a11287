import { computed, effect, signal } from "@preact/signals";
import { remembered } from "./storage";

const chosen = remembered("theme", "");
const system = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(system.matches);
system.addEventListener("change", () => (systemIsDark.value = system.matches));

export const isDark = computed(() => (chosen.value ? chosen.value === "dark" : systemIsDark.value));
effect(() => void (document.documentElement.dataset.theme = isDark.value ? "dark" : "light"));

/** Switching to what the system has goes back to following it. */
export function switchTheme(): void {
  const wantsDark = !isDark.value;
  if (wantsDark === systemIsDark.value) chosen.set("");
  else chosen.set(wantsDark ? "dark" : "light");
}
