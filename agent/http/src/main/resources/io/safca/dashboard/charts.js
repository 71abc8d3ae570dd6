// Live charts of one probe, with a mark for each switch.

import { element, number } from "./views.js";

const HEIGHT = 190;
const SHORTEST_SPAN_SECONDS = 60;

/** Each series is a label, a field of a point, and a colour. */
export const OF_POOLS = [
  { title: "Tasks a second", series: [["arrived", "ArrivalRate", "blue"], ["completed", "Throughput", "green"], ["rejected", "RejectionRate", "red"]] },
  { title: "p99 in ms, over the last 15 to 30 s", series: [["response", "ResponseP99Millis", "blue"], ["wait", "WaitP99Millis", "amber"]] },
  { title: "Threads and queue", series: [["threads", "Threads", "blue"], ["borrowed", "BorrowedThreads", "green"], ["queued", "QueueLength", "amber"]] },
];
export const OF_VALUE = [{ title: "Value", series: [["value", "Value", "blue"]] }];

const colour = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const clock = (seconds) => new Date(seconds * 1000).toLocaleTimeString([], { hour12: false });
const short = new Intl.NumberFormat("en", { notation: "compact" });

export class Charts {
  #container;
  #kinds = [];
  #plots = [];
  #marks = [];

  constructor(container) {
    this.#container = container;
    new ResizeObserver(() => this.#fit()).observe(container);
  }

  /** A mark is `{seconds, label}`. */
  show(kinds, points, marks) {
    if (kinds !== this.#kinds) {
      this.#plots.forEach((plot) => plot.destroy());
      this.#container.replaceChildren(...kinds.map((kind) => element("div", {}, element("h3", {}, kind.title))));
      this.#plots = kinds.map((kind, i) => new uPlot(this.#options(kind), [], this.#container.children[i]));
      this.#kinds = kinds;
      this.#fit();
    }
    this.#marks = marks;
    this.#container.ariaLabel = `Charts of ${points.length} samples; switches: ${marks.map((mark) => mark.label).join(", ") || "none"}`;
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
        x: { range: (plot, first, last) => [Math.min(first, last - SHORTEST_SPAN_SECONDS), last] },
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
      hooks: { draw: [(plot) => this.#drawMarks(plot)] },
    };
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
