import type { JSX } from "preact";
import type { Path } from "../engine/types";
import { Problems } from "../parts/Problems";
import { useFilling, type Fault } from "./context";
import { startsWith } from "./values";

export function faultsWithin(faults: Fault[], path: Path): Fault[] {
  return faults.filter((fault) => startsWith(fault.path, path));
}

export function useIsInvalid(path: Path): boolean {
  return faultsWithin(useFilling().faults, path).some((fault) => fault.diagnostic.severity === "error");
}

/** The messages about a place. With `deep`, those about its parts too, as no part shows its own. */
export function Faults({ path, deep }: { path: Path; deep: boolean }): JSX.Element {
  const { faults, titles } = useFilling();
  const shown = faultsWithin(faults, path).filter((fault) => deep || fault.path.length === path.length);
  return <Problems diagnostics={[...new Set(shown.map((fault) => fault.diagnostic))]} titles={titles} />;
}
