// The agent, through Jolokia. The browser adds the password that it was given for this page.

// Not a relative URL, which fetch refuses if the page's own has a password in it.
const JOLOKIA = new URL("jolokia", location.origin + location.pathname);
const PATIENCE_MILLIS = 10_000;

const MANAGER = "safca:type=Manager";
const OF_MANAGER = ["Mode", "Version", "Budget", "BorrowedThreads", "ConfigProblem", "LastSequence"];
const OF_POOL = ["Architecture", "Architectures", "Policy", "Verdict", "Managed", "Pinned", "PinSecondsLeft", "Size", "Ceiling"];
const OF_PROBE = ["Level", "State", "Problem", "Children", "Parents", "ArrivalRate", "Throughput", "Rejected", "QueueLength",
  "Threads", "BusyThreads", "BorrowedThreads", "ResponseP99Millis", "WaitP99Millis"];

const bean = (type, name) => `safca:type=${type},name=${name}`;
const read = (mbean, attribute) => ({ type: "read", mbean, attribute });
const exec = (mbean, operation, ...values) => ({ type: "exec", mbean, operation, arguments: values });

async function post(requests) {
  const response = await fetch(JOLOKIA, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(requests),
    signal: AbortSignal.timeout(PATIENCE_MILLIS),
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

function valueOf(answer) {
  if (answer.status !== 200) {
    throw new Error(answer.error.replace(/^[\w.]+Exception : /, ""));
  }
  return answer.value;
}

/** A pattern that matches nothing is an error to Jolokia, and no pools to us. */
function byName(answer) {
  const beans = answer.status === 404 ? [] : Object.entries(valueOf(answer));
  return new Map(beans.map(([name, attributes]) => [/name=([^,]*)/.exec(name)[1], attributes]));
}

/** Everything that the page shows, in one request. `valued` are the probes whose Value and Values are wanted. */
export async function look(sinceEvent, pool, valued, ofFleet) {
  const [manager, pools, probes, events, ...rest] = await post([
    read(MANAGER, OF_MANAGER),
    read(bean("Pool", "*"), ofFleet ? [...OF_POOL, "Mixed"] : OF_POOL),
    read(bean("Probe", "*"), OF_PROBE),
    exec(MANAGER, "eventsSince", sinceEvent),
    ...valued.map((id) => read(bean("Probe", id), ["Value", "Values"])),
    ...(pool ? [exec(bean("Pool", pool), "explain")] : []),
  ]);
  const view = { manager: valueOf(manager), pools: byName(pools), probes: byName(probes), events: valueOf(events) };
  valued.forEach((id, i) => Object.assign(view.probes.get(id) ?? {}, rest[i].value));
  return { ...view, agentSeconds: manager.timestamp, explained: pool, explanation: rest[valued.length]?.value };
}

const change = async (request) => valueOf(await post(request));

export const switchTo = (pool, architecture, seconds) => change(exec(bean("Pool", pool), "switchTo", architecture, seconds));
export const resume = (pool) => change(exec(bean("Pool", pool), "resume"));
export const setMode = (mode) => change({ type: "write", mbean: MANAGER, attribute: "Mode", value: mode });
