// Looks at the agent every second, keeps what it saw for the charts, and passes the operator's choices on.

import * as agent from "./agent.js";
import * as views from "./views.js";
import { Charts, OF_POOLS, OF_VALUE } from "./charts.js";

const LOOK_EVERY_MILLIS = 1000;
const KEPT_SECONDS = 600;
const KEPT_EVENTS = 1000;

/** Each takes a line of the request, whose size is limited. */
const MOST_VALUED = 100;

/** With many pools a look takes long, and the agent should spend at most a fifth of its time on this page. */
const REST_PER_WORK = 4;

const charts = new Charts(views.byId("charts"));
const histories = new Map();
let events = [];
let view;
let timer;
let looks = 0;

/** The agent's clock less this browser's, in seconds, if they differ by more than Jolokia's stamps can tell. */
let skew = 0;

/** The probe that the address names. */
function chosen() {
  const named = [...view.probes.keys()].find((id) => `#${encodeURIComponent(id)}` === location.hash);
  return named ?? (views.isFleet(view.probes) ? "cluster" : "jvm");
}

/** Someone who opens the page in an incident wants the pool that is in trouble. */
function chooseTheWorst() {
  const worst = ["FAULTY", "UNKNOWN", "DOWNSTREAM", "CPU_BOUND", "SATURATED"]
    .flatMap((verdict) => [...view.pools].filter(([, pool]) => pool.Verdict === verdict))
    .map(([name]) => [...view.probes].find(([id, probe]) => probe.Level === "POOL" && views.poolOf(id, probe) === name));
  if (!location.hash && worst[0]) {
    location.replace(`#${encodeURIComponent(worst[0][0])}`);
  }
}

const chosenPool = () => views.poolOf(chosen(), view.probes.get(chosen()));

function poolsBelow(id, found = new Set(), seen = new Set()) {
  const probe = view.probes.get(id);
  if (probe && !seen.has(id)) {
    seen.add(id);
    found.add(views.poolOf(id, probe));
    probe.Children.forEach((child) => poolsBelow(child, found, seen));
  }
  return found;
}

function remember() {
  const difference = view.agentSeconds + 0.5 - Date.now() / 1000;
  skew = Math.abs(difference - skew) > 2 ? difference : skew;
  const seconds = Date.now() / 1000 + skew;
  [...histories.keys()].filter((id) => !view.probes.has(id)).forEach((id) => histories.delete(id));
  for (const [id, { Children, Parents, Values, ...numbers }] of view.probes) {
    const points = (histories.get(id) ?? []).filter((point) => point.seconds > seconds - KEPT_SECONDS && point.seconds < seconds);
    const last = points.at(-1);
    // A fleet's counts are those of the nodes that answer, which its Problem names.
    const comparable = last && last.Problem === numbers.Problem && numbers.Rejected !== null;
    const RejectionRate = comparable ? Math.max(0, numbers.Rejected - last.Rejected) / (seconds - last.seconds) : null;
    histories.set(id, [...points, { ...numbers, seconds, RejectionRate }]);
  }
  // A JVM that has restarted counts its events from 1 again.
  const restarted = view.manager.LastSequence < (events.at(-1)?.sequence ?? 0);
  events = restarted ? [] : [...events, ...view.events].slice(-KEPT_EVENTS);
}

function draw() {
  const id = chosen();
  const probe = view.probes.get(id);
  const below = poolsBelow(id);
  const points = histories.get(id);
  const relevant = events.filter((event) => event.pool === "*" || id === "jvm" || below.has(event.pool));
  const marks = relevant
    .filter((event) => (event.subject === "architecture" || (event.subject === "mode" && event.pool === "*")) && event.time / 1000 >= points[0].seconds)
    .map((event) => ({ seconds: event.time / 1000, label: chosenPool() || event.pool === "*" ? event.to : `${event.pool} ${event.to}` }));
  views.showAgent(view);
  views.showTree(view, id);
  views.showHeading(id, probe, view.pools.get(chosenPool()), views.isFleet(view.probes));
  charts.show(views.isMeasured(probe) || (probe.Values && probe.Value === null && probe.Threads > 0) ? OF_POOLS : OF_VALUE, points, marks);
  views.showExplanation(view, id, below);
  views.showEvents(relevant);
}

/** Of two looks that overlap, only the later one counts. */
async function look() {
  clearTimeout(timer);
  const mine = ++looks;
  const began = performance.now();
  const valued = [...(view?.probes ?? [])].filter(([, probe]) => !views.isMeasured(probe) || views.isPlace(probe)).map(([id]) => id)
    .sort((a, b) => (b === chosen()) - (a === chosen())).slice(0, MOST_VALUED);
  const outcome = await agent.look(events.at(-1)?.sequence ?? 0, view && chosenPool(), valued, view && views.isFleet(view.probes)).catch((error) => error);
  if (mine !== looks) {
    return;
  }
  timer = setTimeout(look, Math.max(LOOK_EVERY_MILLIS, REST_PER_WORK * (performance.now() - began)));
  if (outcome instanceof Error) {
    views.showTrouble(`The agent does not answer (${outcome.message}). The figures below are old; trying again.`, true);
    return;
  }
  const first = !view;
  view = outcome;
  remember();
  if (first) {
    chooseTheWorst();
  }
  const problem = view.manager.ConfigProblem;
  const missing = views.isFleet(view.probes) && view.probes.get("cluster").Problem;
  const stalled = [...view.pools.values()].some((pool) => pool.Verdict === "UNKNOWN");
  views.showTrouble([
    stalled && "A control loop has stalled: the verdicts of its pools are UNKNOWN, and their rates are old.",
    missing && `${missing}. A missing node is in no figure.`,
    problem && `The configuration file is not in force: ${problem}`,
  ].filter(Boolean).join(" "), false);
  draw();
}

async function act(change) {
  try {
    views.showAnswer(await change, false);
  } catch (error) {
    views.showAnswer(error.message, true);
  }
  look();
}

views.byId("switch").onclick = () => act(agent.switchTo(chosenPool(), views.byId("architecture").value, Number(views.byId("term").value)));
views.byId("resume").onclick = () => act(agent.resume(chosenPool()));
for (const button of views.byId("modes").children) {
  button.onclick = () => act(agent.setMode(button.value).then(() => `The agent's mode is ${button.value}.`));
}
onhashchange = () => {
  views.showAnswer("", false);
  if (view) {
    draw();
    look();
  }
};
look();
