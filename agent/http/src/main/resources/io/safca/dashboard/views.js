// Draws the parts of the page that are text. Whatever comes from the agent becomes a text node, never markup.

const MOST_EVENTS_SHOWN = 100;
const MEASURED = ["JVM", "DOMAIN", "POOL", "ARCHITECTURE", "ENDPOINT", "CLUSTER", "ZONE", "NODE", "NODE_POOL"];
const PLACES = ["CLUSTER", "ZONE", "NODE"];

const MODES = {
  observe: "The agent's mode is observe: it lends no thread, and only logs what it would do. Pins wait for Manage.",
  off: "The agent's mode is off: it lends no thread and runs no rule. Pins wait for Manage.",
};

export const byId = (id) => document.getElementById(id);
export const number = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, maximumFractionDigits: 0, roundingPriority: "morePrecision" }).format;

/** With the date, unless that is today's. */
export function clock(millis) {
  const at = new Date(millis);
  const day = at.toDateString() === new Date().toDateString() ? "" : `${at.toLocaleDateString([], { month: "short", day: "numeric" })} `;
  return day + at.toLocaleTimeString([], { hourCycle: "h23" });
}

export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

/** Leaves the page alone if it is right already, so that a selection or the focus survives the next look. */
function update(parent, ...children) {
  const fresh = parent.cloneNode();
  fresh.append(...children);
  if (!fresh.isEqualNode(parent)) {
    const focused = parent.contains(document.activeElement) && document.activeElement.hash;
    parent.replaceChildren(...fresh.childNodes);
    [...parent.querySelectorAll("a")].find((link) => link.hash === focused)?.focus();
  }
}

export const isMeasured = (row) => MEASURED.includes(row.level);

export const isPlace = (row) => PLACES.includes(row.level);

export const isSensor = (row) => ["RESOURCE", "MBEAN"].includes(row.level);

const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const link = (id, attributes, ...children) => element("a", { href: `#${encodeURIComponent(id)}`, ...attributes }, ...children);
const verdict = (word) => element("span", { class: "verdict", "data-verdict": word }, word);

/** Lets a line break between the parts of a long frame, and not inside one. */
const breakable = (text) => text.split(/(?<=\w[.($])(?=[a-zA-Z])/).flatMap((part) => [part, element("wbr", {})]);

function showLine(id, text) {
  update(byId(id), text);
  byId(id).hidden = !text;
}

export function showAgent({ manager, pools, ofFleet, hasKillSwitch, nodes, nodesAnswering, notes, time }) {
  update(byId("summary"), [
    location.host + location.pathname.replace(/\/$/, ""),
    ...(ofFleet ? [`${nodesAnswering} of ${nodes} nodes answer`] : []),
    ...(manager.Budget === null ? [] : [
      count(pools, "pool"),
      `${manager.BorrowedThreads} of ${manager.Budget} threads lent`,
      `mode ${manager.Mode}`,
      `version ${manager.Version}`,
    ]),
  ].join(" · "));
  update(byId("time"), `as of ${clock(time)}`);
  showLine("mode", (MODES[manager.Mode] ?? "").replace("The", ofFleet ? "Every" : "The"));
  showLine("notes", notes.join("\n"));
  byId("modes").hidden = !hasKillSwitch;
  byId("about-pins").hidden = ofFleet;
  for (const button of byId("modes").children) {
    button.ariaPressed = button.value === manager.Mode;
  }
}

export function showTrouble(text, stale) {
  showLine("trouble", text);
  document.body.classList.toggle("stale", stale);
}

export function showTree({ probes, chosen }) {
  const root = element("ul", {});
  const lists = [root];
  const rests = [];
  for (const row of probes) {
    if (!lists[row.depth]) {
      lists[row.depth] = lists[row.depth - 1].lastChild.appendChild(element("ul", {}));
    }
    lists.length = row.depth + 1;
    lists[row.depth].append(element("li", {}, link(row.id, { "aria-current": row.id === chosen.id }, element("span", {}, label(row)), badge(row))));
    if (row.leftOut) {
      rests.push([lists[row.depth], row.leftOut]);
    }
  }
  rests.forEach(([list, rest]) => list.append(element("li", { class: "rest" }, `${number(rest)} more, none of them worse; find one by its name.`)));
  update(byId("tree"), ...(probes.length ? root.children : [element("li", { class: "rest" }, "No probe has that in its name.")]));
}

/** Below its pool, a part needs no more than its own name. */
function label({ id, depth, level, pool }) {
  return depth && ["ARCHITECTURE", "ENDPOINT"].includes(level) ? id.slice(pool.length + 1).replace("~", " /").replaceAll("~", "/") : id;
}

function badge(row) {
  if (isPlace(row) && row.problem) {
    return element("span", { class: "verdict", "data-verdict": "MISSING" }, row.state === "MISSING" ? "MISSING" : "PARTIAL");
  }
  if (["POOL", "NODE", "NODE_POOL"].includes(row.level) && row.state === "STARTED" && row.verdict) {
    return verdict(row.verdict);
  }
  return element("span", { class: "note" }, (row.state === "STARTED" ? row.level : row.state).toLowerCase().replace("_", " "));
}

/** The pool and the pin for which the selector was last set, so that a look does not undo the operator's choice. */
let selectedFor;

export function showHeading(view) {
  const { chosen, pool, pin } = view;
  const word = chosen.state === "MISSING" ? "MISSING" : pool?.Verdict ?? chosen.verdict;
  update(byId("name"), chosen.id);
  update(byId("verdict"), word);
  byId("verdict").dataset.verdict = word;
  update(byId("state"), [
    ...(pool ? [staffing(view), `size ${pool.Size}, ceiling ${pool.Ceiling}`] : []),
    ...(!chosen.pool && chosen.verdict ? ["the verdict of its worst pool"] : []),
    ...(["STARTED", "MISSING"].includes(chosen.state) ? [] : [`the probe is ${chosen.state.toLowerCase()}`]),
  ].join(" · "));
  byId("node").hidden = !view.node;
  byId("node").href = `nodes/${encodeURIComponent(view.node)}/${chosen.pool ? `#${encodeURIComponent(chosen.pool)}` : ""}`;
  update(byId("node"), `Open ${view.node}`);
  byId("controls").hidden = !pool || view.ofFleet;
  if (pool) {
    const meaning = (name) => byId(`about-${name}`)?.textContent ?? "";
    update(byId("architecture"), ...pool.Architectures.map((name) => element("option", { title: meaning(name) }, name)));
    byId("state").title = meaning(pool.Architecture);
    const subject = [chosen.pool, pin, ...pool.Architectures].join();
    if (selectedFor !== subject) {
      selectedFor = subject;
      byId("architecture").value = pin || (pool.Architectures.includes("ELASTIC") ? "ELASTIC" : pool.Architecture);
    }
    // Not `disabled`, which would take the focus from whoever has just pressed it.
    byId("resume").ariaDisabled = !pin;
  }
}

function staffing({ pool, pin, pinSecondsLeft }) {
  const term = (seconds) => (seconds ? `for ${seconds} s more` : "until resumed");
  if (pool.Mixed?.some((key) => ["architecture", "policy", "pinned", "managed"].includes(key))) {
    return "the nodes differ";
  }
  if (pool.Pinned) {
    return `${pool.Architecture}, pinned ${term(pool.PinSecondsLeft)}`;
  }
  const waiting = pin ? `; a pin to ${pin} waits, ${term(pinSecondsLeft)}` : "";
  return `${pool.Architecture}, ${pool.Managed ? `by policy ${pool.Policy}` : "only watched"}${waiting}`;
}

export function showChartNote(fromHistory) {
  update(byId("chart-note"), [
    fromHistory ? "From the agent's history, in steps that grow with age." : "What this page has seen, for up to ten minutes.",
    "A dashed line is a switch or a restart, and a shaded stretch an incident.",
  ].join(" "));
}

export function showIncidents({ incidents, chosen }) {
  const when = ({ state, began, ended }) => `${clock(began)} ${{ OPEN: "until now", ENDED: `to ${clock(ended)}` }[state] ?? `until the JVM stopped, after ${clock(ended)}`}`;
  byId("incidents-section").hidden = !incidents.length;
  update(byId("incidents"), ...incidents.map((incident) => element("li", {},
    element("p", {}, element("strong", {}, when(incident)), " ", verdict(incident.verdict), ...(chosen.pool ? [] : [" in ", link(incident.pool, {}, incident.pool)])),
    ...incident.lines.map((line) => element("p", {}, ...breakable(line))))));
}

/** On a narrow screen a cell carries its column's name. */
function rowOf(table, cells) {
  const names = [...byId(table).parentNode.tHead.rows[0].cells].map((cell) => cell.textContent);
  return element("tr", {}, ...cells.map((cell, i) => element("td", { "data-name": names[i] }, cell)));
}

const noteRow = (columns, text) => element("tr", {}, element("td", { colspan: columns, class: "rest" }, text));

export function showEndpoints({ endpoints, endpointsLeftOut }) {
  const millis = (each, value) => (value > 0 && each.state !== "STALLED" ? number(value) : "-");
  byId("endpoints-section").hidden = !endpoints.length;
  update(byId("endpoints"), ...endpoints.map((each) => rowOf("endpoints", [
    each.route,
    verdict(each.state),
    number(each.rate),
    millis(each, each.responseP50Millis),
    millis(each, each.responseP99Millis),
    number(each.running),
    number(each.held),
    each.limit ? number(each.limit) : "none",
    number(each.failures),
    number(each.late),
  ])), ...(endpointsLeftOut ? [noteRow(10, `safca endpoints lists ${number(endpointsLeftOut)} more.`)] : []));
}

/** A pool explains itself. Any other probe lists its values, and the pools that the tree has below it. */
export function showExplanation({ chosen, probes, readings, explanation, pools }) {
  const after = probes.slice(probes.findIndex((row) => row.id === chosen.id) + 1 || probes.length);
  const depth = probes.find((row) => row.id === chosen.id)?.depth;
  const next = after.findIndex((row) => row.depth <= depth);
  const below = next < 0 ? after : after.slice(0, next);
  const verdicts = new Set(below.filter((row) => ["POOL", "NODE", "NODE_POOL"].includes(row.level) && row.verdict).map((row) => `${row.id} is ${row.verdict}.`));
  const values = Object.entries(readings.get(chosen.id)?.Values ?? {}).sort().map(([name, value]) => `${name}: ${number(value)}`);
  const lines = chosen.pool ? [explanation] : [
    chosen.problem,
    ...verdicts,
    below.some((row) => row.leftOut) && "The rest fare no worse.",
    !pools && isMeasured(chosen) && "There is no pool. A pool appears with its first thread, unless the mode is off.",
    ...values,
  ];
  const text = lines.filter(Boolean).join("\n");
  byId("explanation-section").hidden = !text;
  update(byId("explanation"), ...breakable(text));
}

/** `dropped` is whether there were events before those that are kept. */
export function showEvents(view, events, dropped, restarted) {
  const rows = events.slice(-MOST_EVENTS_SHOWN).reverse().map((event) => rowOf("events", [
    clock(event.time),
    event.pool === "*" ? (event.who === "fleet" ? "(fleet)" : "(agent)") : event.pool,
    event.who,
    [event.subject, event.from && `${event.from} →`, event.to].filter(Boolean).join(" "),
    element("span", {}, ...breakable(event.reason)),
  ]));
  const start = `${view.ofFleet ? "The fleet's server" : "The agent"} ${restarted ? "restarted" : "started"} at ${clock(view.started)}.`;
  update(byId("events"), ...rows, noteRow(5, dropped || events.length > rows.length ? "Earlier events are not shown." : start));
}

/** Its `kind` is done, refused or uncertain. */
export function showAnswer(answer) {
  showLine("answer", answer?.text ?? "");
  byId("answer").className = answer?.kind ?? "";
}
