// Looks at the agent every second, and passes the operator's choices on.

import * as agent from "./agent.js";
import * as views from "./views.js";
import { Charts, OF_HISTORY, OF_POOLS, OF_VALUE } from "./charts.js";
import { HistorySeries, LiveSeries } from "./series.js";

const LOOK_EVERY_MILLIS = 1000;
const KEPT_EVENTS = 1000;

/** Where looks take long, the agent should spend at most a fifth of its time on this page. */
const REST_PER_WORK = 4;
const LONGEST_REST_MILLIS = 5000;

/** A look that has had no answer for this long makes the figures old. */
const LATE_MILLIS = 2500;

/** In a tree this small every probe is read, so that its chart has begun before it is chosen. */
const MOST_READ = 30;

const SPANS_SECONDS = [300, 900, 3600, 86_400];

const charts = new Charts(views.byId("charts"));
const live = new LiveSeries();
const history = new HistorySeries();
let events = [];
let restarts = [];
let view;
let timer;
let looks = 0;
let lastWork = 0;

/** What the operator's last action came to, for as long as that is true. */
let answer;

function wanted() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

async function fetchView() {
  const seen = await agent.overview(wanted(), views.byId("search").value);
  const { chosen, ofFleet } = seen;
  const historySince = chosen.level === "POOL" && seen.hasHistory ? history.since(chosen.pool, seen) : undefined;
  const others = seen.probes.length <= MOST_READ && seen.pools <= MOST_READ ? seen.probes : [];
  const rows = [...new Map([chosen, ...others].map((row) => [row.id, row])).values()];
  const details = await agent.details({
    sinceEvent: seen.started === view?.started ? events.at(-1)?.sequence ?? 0 : 0,
    pool: chosen.level === "NODE_POOL" ? "" : chosen.pool,
    historySince,
    probes: rows.map((row) => ({ id: row.id, figures: !views.isSensor(row), values: !views.isMeasured(row) || views.isPlace(row) })),
    ofFleet,
  });
  return { ...seen, ...details, historySince, rows };
}

function remember(next) {
  if (view && next.started !== view.started) {
    restarts = [...restarts, next.started];
    events = [];
  }
  events = [...events, ...next.events].slice(-KEPT_EVENTS);
  next.rows.filter((row) => next.readings.has(row.id)).forEach((row) => live.add(row.id, next.readings.get(row.id), next, row.problem));
  if (next.history) {
    history.add(next.chosen.pool, next, next.historySince, next.history);
  }
  view = next;
}

/** A fleet's events are by their nodes, and its news of nodes concerns every page. */
function concerns(event) {
  const { id, level, pool } = view.chosen;
  const onNode = (node) => event.who === "fleet" || event.who.replace(/[^\p{L}\p{Nd}._-]/gu, "_") === node;
  if (level === "NODE") {
    return onNode(id.split("@")[0]);
  }
  return (!pool || event.pool === "*" || event.pool === pool) && (level !== "NODE_POOL" || onNode(id.split("@")[1]));
}

/** Unless the operator has chosen one, the shortest span that shows how the latest incident began. */
function span() {
  const since = (view.time - (view.incidents[0]?.began ?? view.time)) / 1000;
  return Number(views.byId("span").value) || (SPANS_SECONDS.find((seconds) => seconds > since + 10) ?? SPANS_SECONDS[0]);
}

function drawCharts(relevant) {
  const { chosen, time } = view;
  const reading = view.readings.get(chosen.id);
  const ofPools = views.isMeasured(chosen) || (reading?.Value === null && reading.Threads > 0);
  const named = (pool, label) => (chosen.pool || pool === "*" ? label : `${pool} ${label}`);
  const switches = relevant.filter((event) => event.subject === "architecture" || (event.subject === "mode" && event.pool === "*"));
  const restarted = [...restarts, ...relevant.filter((event) => event.subject === "restart").map((event) => event.time)];
  charts.show({
    kinds: view.history ? OF_HISTORY : ofPools ? OF_POOLS : OF_VALUE,
    points: view.history ? history.points(chosen.verdict === "IDLE" ? time : 0) : live.of(chosen.id),
    from: time / 1000 - span(),
    to: time / 1000,
    marks: [
      ...restarted.map((at) => ({ seconds: at / 1000, label: "restart" })),
      ...switches.map((event) => ({ seconds: event.time / 1000, label: named(event.pool, event.to) })),
    ].sort((a, b) => a.seconds - b.seconds),
    bands: view.incidents.map((incident) => ({ from: incident.began / 1000, to: (incident.state === "OPEN" ? time : incident.ended) / 1000 })),
  });
  views.showChartNote(Boolean(view.history));
}

function draw() {
  const relevant = events.filter(concerns);
  views.showAgent(view);
  views.showTree(view);
  views.showHeading(view);
  drawCharts(relevant);
  views.showIncidents(view);
  views.showEndpoints(view);
  views.showExplanation(view);
  views.showEvents(view, relevant, events[0]?.sequence > 1, restarts.length > 0);
}

function troubles() {
  const missing = view.ofFleet && view.probes.find((row) => row.level === "CLUSTER")?.problem;
  return [
    view.probes.some((row) => row.verdict === "UNKNOWN") && "A control loop has stalled: the verdicts of its pools are UNKNOWN, and their rates are old.",
    missing && `${missing}. A missing node is in no figure.`,
    view.manager.ConfigProblem && `The configuration file is not in force: ${view.manager.ConfigProblem}`,
    wanted() && wanted() !== view.chosen.id && `There is no probe ${wanted()} now.`,
  ].filter(Boolean).join(" ");
}

function showOld(why) {
  views.showTrouble(`${why} ${view ? `The figures below are from ${views.clock(view.time)}.` : ""}`, true);
}

function whyFailed(error) {
  if (error instanceof agent.WrongPassword) {
    return `${error.message} Reload the page to log in again.`;
  }
  return error instanceof agent.NoAnswer ? `The agent does not answer: ${error.message}. Trying again.` : `The agent answers with an error: ${error.message}.`;
}

/** An answer is taken down once the state that it led to has changed, whoever changed it. */
function reviewAnswer(look) {
  if (!answer || look <= answer.afterLook) {
    return;
  }
  const state = [view.started, view.manager.Mode, view.pin].join();
  if (answer.kind === "uncertain" && answer.holds(view)) {
    answer = { text: "The agent's answer was lost, but the change is in force.", kind: "done", afterLook: 0 };
  }
  answer.state ??= state;
  answer = answer.state === state && (answer.kind !== "done" || !answer.holds || answer.holds(view)) ? answer : undefined;
  views.showAnswer(answer);
}

/** Of two looks that overlap, only the later one counts. */
async function look() {
  clearTimeout(timer);
  const mine = ++looks;
  const began = performance.now();
  timer = setTimeout(() => document.body.classList.contains("stale") || showOld("The agent does not answer yet."), LATE_MILLIS);
  const outcome = await fetchView().catch((error) => error);
  if (mine !== looks) {
    return;
  }
  clearTimeout(timer);
  if (outcome instanceof Error) {
    timer = setTimeout(look, LOOK_EVERY_MILLIS);
    showOld(whyFailed(outcome));
    return;
  }
  // One slow look is a pause of the JVM, and no sign of what looks cost.
  const work = performance.now() - began;
  timer = setTimeout(look, Math.min(LONGEST_REST_MILLIS, Math.max(LOOK_EVERY_MILLIS, REST_PER_WORK * Math.min(work, lastWork))));
  lastWork = work;
  remember(outcome);
  if (!wanted() && view.chosen.pool) {
    location.replace(`#${encodeURIComponent(view.chosen.id)}`);
  }
  views.showTrouble(troubles(), false);
  reviewAnswer(mine);
  draw();
}

/** `holds` says of a view whether the change is in force. */
async function act(change, holds) {
  answer = undefined;
  views.showAnswer({ text: "Waiting for the agent's answer.", kind: "uncertain" });
  answer = await change.then(
    (text) => ({ text, kind: "done" }),
    (error) => (error instanceof agent.NoAnswer
      ? { text: `The change may or may not have taken effect: ${error.message}.`, kind: "uncertain" }
      : { text: error.message, kind: "refused" }));
  Object.assign(answer, { holds, afterLook: looks });
  views.showAnswer(answer);
  look();
}

views.byId("switch").onclick = () => {
  const architecture = views.byId("architecture").value;
  act(agent.switchTo(view.chosen.pool, architecture, Number(views.byId("term").value)), ({ pin }) => pin === architecture);
};
views.byId("resume").onclick = () => view.pin && act(agent.resume(view.chosen.pool), ({ pin }) => !pin);
for (const button of views.byId("modes").children) {
  button.onclick = () => act(agent.setMode(button.value).then(() => ""), ({ manager }) => manager.Mode === button.value);
}
views.byId("span").onchange = () => view && draw();
views.byId("search").oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(look, 200);
};
onhashchange = () => {
  answer = undefined;
  views.showAnswer(answer);
  look();
};
look();
