import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isDark } from "../store/theme";
import { percent, toNumber } from "./fractions";

Chart.register(
  BarController,
  BarElement,
  LineController,
  LineElement,
  PointElement,
  CategoryScale,
  LinearScale,
  Tooltip,
);

export interface Series {
  title: string;
  /** One of `SERIES_COLORS`. */
  color: string;
  /** Exact chances, by outcome. */
  chances: ReadonlyMap<string, string>;
}

export const SERIES_COLORS = ["--accent", "--blue", "--gold", "--good", "--purple", "--faint"];

/** With more bars than this, lines are easier to read. */
const MOST_BARS = 64;

/** Every outcome of any series: numbers in order, and others as they come. */
export function outcomesOf(series: Series[]): string[] {
  const outcomes = [...new Set(series.flatMap((one) => [...one.chances.keys()]))];
  return areNumbers(outcomes) ? outcomes.sort((a, b) => toNumber(a) - toNumber(b)) : outcomes;
}

function areNumbers(outcomes: string[]): boolean {
  return outcomes.every((outcome) => Number.isFinite(toNumber(outcome)));
}

function draw(canvas: HTMLCanvasElement, series: Series[]): Chart {
  // A canvas knows no CSS variables, so the page works each colour out.
  const colorOf = (variable: string): string => {
    canvas.style.color = `var(${variable})`;
    return getComputedStyle(canvas).color;
  };
  const outcomes = outcomesOf(series);
  const isNumeric = areNumbers(outcomes);
  const asLines = isNumeric && outcomes.length * series.length > MOST_BARS;
  const ticks = { color: colorOf("--faint") };

  const datasets = series.map(({ title, color, chances }) => ({
    label: title,
    data: outcomes.flatMap((outcome) => {
      const chance = chances.get(outcome);
      return chance ? [{ x: isNumeric ? toNumber(outcome) : outcome, y: 100 * toNumber(chance), chance }] : [];
    }),
    backgroundColor: colorOf(color),
    borderColor: colorOf(color),
    borderWidth: asLines ? 2 : 0,
    pointRadius: outcomes.length > MOST_BARS ? 0 : 2.5,
    maxBarThickness: 64,
  }));

  return new Chart(canvas, {
    type: asLines ? "line" : "bar",
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "nearest", axis: "x", intersect: false },
      scales: {
        x: isNumeric
          ? { type: "linear", bounds: "data", grid: { display: false }, ticks: { ...ticks, precision: 0 } }
          : { type: "category", labels: outcomes, grid: { display: false }, ticks },
        y: {
          min: 0,
          grid: { color: colorOf("--line") },
          ticks: { ...ticks, format: { style: "unit", unit: "percent" } },
        },
      },
      plugins: {
        tooltip: {
          callbacks: {
            label: ({ dataset, raw }) => `${dataset.label}: ${percent((raw as { chance: string }).chance)}`,
          },
        },
      },
    },
  }) as Chart;
}

export function OddsChart({ series, label }: { series: Series[]; label: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const chart = canvas.current && draw(canvas.current, series);
    return () => chart?.destroy();
  }, [series, isDark.value]);
  return (
    <div class="odds-chart">
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
}
