// The charts of one probe, with a mark for each switch and a band for each incident.

import { element, number } from "./views.js";

const HEIGHT = 190;
const SHORTEST_SPAN_SECONDS = 60;

/** Each series is a label, a field of a point, and a colour. */
export const OF_POOLS = [
  { title: "Tasks a second", series: [["arrived", "ArrivalRate", "blue"], ["completed", "Throughput", "green"], ["rejected", "RejectionRate", "red"]] },
  { title: "p99 in ms, over the last 15 to 30 s", series: [["response", "ResponseP99Millis", "blue"], ["wait", "WaitP99Millis", "amber"]] },
  { title: "Threads and queue", series: [["threads", "Threads", "blue"], ["borrowed", "BorrowedThreads", "green"], ["queued", "QueueLength", "amber"]] },
];
export const OF_HISTORY = [
  OF_POOLS[0],
  { title: "Times in ms", series: [["response p99", "ResponseP99Millis", "blue"], ["wait p99", "WaitP99Millis", "amber"], ["oldest queued", "OldestWaitMillis", "red"]] },
  OF_POOLS[2],
];
export const OF_VALUE = [{ title: "Value", series: [["value", "Value", "blue"]] }];

const colour = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const clock = (seconds) => new Date(seconds * 1000).toLocaleTimeString([], { hourCycle: "h23" });
const short = new Intl.NumberFormat("en", { notation: "compact" });

export class Charts {
  #container;
  #kinds = [];
  #plots = [];
  #marks = [];
  #bands = [];
  #range = [0, 1];

  constructor(container) {
    this.#container = container;
    new ResizeObserver(() => this.#fit()).observe(container);
  }

  /** A mark is `{seconds, label}`, and a band `{from, to}`. Times are seconds since the epoch. */
  show({ kinds, points: all, from, to, marks, bands }) {
    const first = all.findIndex((point) => point.seconds >= from);
    const points = first < 0 ? [] : all.slice(Math.max(0, first - 1));
    this.#range = [Math.max(from, Math.min(points[0]?.seconds ?? to, to - SHORTEST_SPAN_SECONDS)), to];
    if (kinds !== this.#kinds) {
      this.#plots.forEach((plot) => plot.destroy());
      this.#container.replaceChildren(...kinds.map((kind) => element("div", {}, element("h3", {}, kind.title))));
      this.#plots = kinds.map((kind, i) => new uPlot(this.#options(kind), [], this.#container.children[i]));
      this.#kinds = kinds;
      this.#fit();
    }
    this.#marks = marks.filter((mark) => mark.seconds >= this.#range[0]);
    this.#bands = bands.filter((band) => band.to >= this.#range[0]);
    const peak = Math.max(0, ...points.map((point) => point[kinds[0].series[0][1]] ?? 0));
    const gaps = points.filter((point) => Object.keys(point).length === 1).length;
    const labels = this.#marks.map((mark) => mark.label).join(", ") || "none";
    this.#container.ariaLabel = `${kinds[0].title}: up to ${number(peak)}; gaps: ${gaps}; incidents: ${this.#bands.length}; marks: ${labels}`;
    kinds.forEach((kind, i) => this.#plots[i].setData([
      points.map((point) => point.seconds),
      ...kind.series.map(([, field]) => points.map((point) => point[field] ?? null)),
    ]));
  }

  #fit() {
    this.#plots.forEach((plot) => plot.setSize({ width: plot.root.previousSibling.clientWidth, height: HEIGHT }));
  }

  #options(kind) {
    const axis = { stroke: colour("faint"), grid: { stroke: colour("line"), width: 1 }, ticks: { show: false } };
    // With no pointer on the chart, the legend has the latest values.
    const legend = (format) => (plot, value, series, at) => {
      const shown = at == null ? plot.data[series]?.at(-1) : value;
      return shown == null ? "-" : format(shown);
    };
    return {
      width: 300,
      height: HEIGHT,
      padding: [6, 26, 0, 0],
      cursor: { sync: { key: "safca" }, drag: { x: false } },
      scales: {
        x: { range: () => this.#range },
        y: { range: (plot, least, most) => [Math.min(0, least), Math.max(1, most * 1.25)] },
      },
      axes: [
        { ...axis, size: 26, space: 80, values: (plot, ticks) => ticks.map(clock) },
        { ...axis, size: 44, values: (plot, ticks) => ticks.map(short.format) },
      ],
      series: [
        { class: "time" },
        ...kind.series.map(([label, , name]) => ({ label, stroke: colour(name), width: 1.6, points: { show: false }, value: legend(number) })),
      ],
      hooks: { drawClear: [(plot) => this.#drawBands(plot)], draw: [(plot) => this.#drawMarks(plot)] },
    };
  }

  #drawBands({ ctx, bbox, valToPos }) {
    ctx.save();
    ctx.fillStyle = colour("band")();
    for (const band of this.#bands) {
      const left = Math.max(bbox.left, valToPos(band.from, "x", true));
      ctx.fillRect(left, bbox.top, Math.max(2 * devicePixelRatio, valToPos(band.to, "x", true) - left), bbox.height);
    }
    ctx.restore();
  }

  /** A label that would cover the one before it is left out; its line is not. */
  #drawMarks({ ctx, bbox, valToPos }) {
    ctx.save();
    ctx.strokeStyle = ctx.fillStyle = colour("violet")();
    ctx.lineWidth = devicePixelRatio;
    ctx.setLineDash([4 * devicePixelRatio, 3 * devicePixelRatio]);
    ctx.font = `${10 * devicePixelRatio}px sans-serif`;
    ctx.textAlign = "right";
    ctx.textBaseline = "top";
    let free = 0;
    for (const mark of this.#marks) {
      const x = Math.min(valToPos(mark.seconds, "x", true), bbox.left + bbox.width);
      ctx.beginPath();
      ctx.moveTo(x, bbox.top);
      ctx.lineTo(x, bbox.top + bbox.height);
      ctx.stroke();
      if (x >= free) {
        ctx.save();
        ctx.translate(x + 2 * devicePixelRatio, bbox.top);
        ctx.rotate(-Math.PI / 2);
        ctx.fillText(mark.label, 0, 0);
        ctx.restore();
        free = x + 12 * devicePixelRatio;
      }
    }
    ctx.restore();
  }
}
