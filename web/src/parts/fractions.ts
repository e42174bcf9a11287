// The engine's exact fractions, for drawing and for reading.

const SCALE = 10n ** 15n;

/** `"1/8"` as 0.125. Either part may be too long for a number. Other text gives NaN. */
export function toNumber(fraction: string): number {
  const [, above, below] = /^(-?\d+)\/(\d+)$/.exec(fraction) ?? [];
  if (!above || !below || BigInt(below) === 0n) return Number(fraction);
  return Number((BigInt(above) * SCALE) / BigInt(below)) / Number(SCALE);
}

export function decimal(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** Never rounds to a certainty that is not there. */
export function percent(chance: string): string {
  const rounded = decimal(100 * toNumber(chance));
  if (rounded === "0" && chance !== "0") return "<0.01%";
  if (rounded === "100" && chance !== "1") return ">99.99%";
  return `${rounded}%`;
}
