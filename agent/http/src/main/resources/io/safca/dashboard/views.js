// Draws the parts of the page that are text. Whatever comes from the agent becomes a text node, never markup.

const MOST_EVENTS_SHOWN = 100;
const MEASURED = ["JVM", "DOMAIN", "POOL", "ARCHITECTURE", "ENDPOINT", "CLUSTER", "ZONE", "NODE", "NODE_POOL"];
const PLACES = ["CLUSTER", "ZONE", "NODE"];

export const byId = (id) => document.getElementById(id);
export const number = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, maximumFractionDigits: 0, roundingPriority: "morePrecision" }).format;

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

export const isMeasured = (probe) => MEASURED.includes(probe.Level);

export const isPlace = (probe) => PLACES.includes(probe.Level);

/** Whether `safca fleet serve` is behind the page. It changes nothing, so the controls are left out. */
export const isFleet = (probes) => probes.get("cluster")?.Level === "CLUSTER";

/** The pool that a probe is of, if it is of one. */
export const poolOf = (id, probe) => (["POOL", "ARCHITECTURE", "ENDPOINT"].includes(probe.Level) ? id.split("@")[0] : undefined);

export function showAgent({ manager, pools, probes }) {
  const nodes = [...probes.values()].filter((probe) => probe.Level === "NODE");
  const answering = nodes.filter((node) => node.State === "STARTED").length;
  update(byId("summary"), [
    location.host,
    ...(isFleet(probes) ? [`${answering} of ${nodes.length} nodes answer`] : []),
    ...(manager.Budget === null ? [] : [
      `${pools.size} pool${pools.size === 1 ? "" : "s"}`,
      `${manager.BorrowedThreads} of ${manager.Budget} threads lent`,
      ...(isFleet(probes) ? [`mode ${manager.Mode}`] : []),
      `version ${manager.Version}`,
    ]),
  ].join(" · "));
  byId("modes").hidden = isFleet(probes);
  for (const button of byId("modes").children) {
    button.ariaPressed = button.value === manager.Mode;
  }
}

export function showTrouble(text, stale) {
  update(byId("trouble"), text);
  byId("trouble").hidden = !text;
  document.body.classList.toggle("stale", stale);
}

/** A shared probe has its children where it first appears. A pool or a node has its parts only while it, or one of them, is chosen. */
export function showTree({ probes, pools }, chosen) {
  const expanded = new Set();
  const inDomain = (id) => probes.get(id).Parents.some((parent) => probes.get(parent)?.Level === "DOMAIN");
  const item = (id) => {
    const probe = probes.get(id);
    const folded = ["POOL", "NODE", "RESOURCE"].includes(probe.Level) && id !== chosen && !probe.Children.includes(chosen);
    const open = !expanded.has(id) && !folded;
    expanded.add(id);
    const children = open ? probe.Children.filter((child) => probes.has(child) && !(probe.Level === "JVM" && inDomain(child))) : [];
    const link = element("a", { href: `#${encodeURIComponent(id)}`, "aria-current": id === chosen }, element("span", {}, id), badge(id, probe, pools));
    return element("li", {}, link, ...(children.length ? [element("ul", {}, ...children.map(item))] : []));
  };
  const roots = [...probes.keys()].filter((id) => id !== "jvm" && probes.get(id).Parents.length === 0).sort();
  update(byId("tree"), ...["jvm", ...roots].map(item));
}

function badge(id, probe, pools) {
  const verdict = probe.Level === "POOL" && probe.State === "STARTED" && pools.get(poolOf(id, probe))?.Verdict;
  if (verdict) {
    return element("span", { class: "verdict", "data-verdict": verdict }, verdict);
  }
  if (isPlace(probe) && probe.Problem) {
    return element("span", { class: "verdict", "data-verdict": "MISSING" }, probe.State === "MISSING" ? "MISSING" : "PARTIAL");
  }
  return element("span", { class: "note" }, (probe.State === "STARTED" ? probe.Level : probe.State).toLowerCase().replace("_", " "));
}

export function showHeading(id, probe, pool, readOnly) {
  update(byId("name"), id);
  update(byId("verdict"), pool?.Verdict ?? "");
  byId("verdict").dataset.verdict = pool?.Verdict ?? "";
  const held = probe.State === "STARTED" ? [] : [`the probe is ${probe.State.toLowerCase()}`];
  update(byId("state"), [...(pool ? [staffing(pool), `size ${pool.Size}, ceiling ${pool.Ceiling}`] : []), ...held].join(" · "));
  byId("controls").hidden = !pool || readOnly;
  if (pool) {
    update(byId("architecture"), ...pool.Architectures.map((name) => element("option", name === "ELASTIC" ? { selected: "" } : {}, name)));
    byId("resume").disabled = !pool.Pinned;
  }
}

function staffing(pool) {
  if (pool.Mixed?.some((key) => ["pinned", "managed"].includes(key))) {
    return `${pool.Architecture}, ${pool.Mixed.includes("pinned") ? "pinned" : "managed"} on some nodes`;
  }
  if (pool.Pinned) {
    return `${pool.Architecture}, pinned ${pool.PinSecondsLeft ? `for ${pool.PinSecondsLeft} s more` : "until resumed"}`;
  }
  return `${pool.Architecture}, ${pool.Managed ? `by policy ${pool.Policy}` : "only watched"}`;
}

/** A pool explains itself. Any other probe lists its pools or its values. */
export function showExplanation(view, id, below) {
  const probe = view.probes.get(id);
  const pool = poolOf(id, probe);
  let [title, lines] = ["Explanation", [view.explained === pool ? view.explanation ?? "" : ""]];
  if (!isMeasured(probe) || isPlace(probe)) {
    [title, lines] = ["Values", [probe.Problem, ...Object.entries(probe.Values ?? {}).sort().map(([name, value]) => `${name}: ${number(value)}`)]];
  } else if (probe.Level === "NODE_POOL") {
    [title, lines] = ["Pool", ["One node's pool. The merged pool says how it fares on each node."]];
  } else if (!pool) {
    const states = [...below].sort().filter((name) => view.pools.has(name)).map((name) => `${name} is ${view.pools.get(name).Verdict}: ${staffing(view.pools.get(name))}.`);
    [title, lines] = ["Pools", states.length ? states : ["There is no pool here. A pool appears with its first thread, unless the mode is off."]];
  }
  update(byId("explanation-title"), title);
  update(byId("explanation"), lines.filter(Boolean).join("\n"));
}

export function showEvents(events) {
  const rows = events.slice(-MOST_EVENTS_SHOWN).reverse().map((event) => [
    new Date(event.time).toLocaleTimeString([], { hour12: false }),
    event.pool === "*" ? (event.who === "fleet" ? "(fleet)" : "(agent)") : event.pool,
    event.who,
    [event.subject, event.from && `${event.from} →`, event.to].filter(Boolean).join(" "),
    event.reason,
  ]);
  update(byId("events"), ...rows.map((cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)))),
    ...(rows.length ? [] : [element("tr", {}, element("td", { colspan: 5, class: "note" }, "None yet."))]));
}

export function showAnswer(text, refused) {
  update(byId("answer"), text);
  byId("answer").hidden = !text;
  byId("answer").classList.toggle("refused", refused);
}
