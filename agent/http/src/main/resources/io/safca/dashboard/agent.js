// The agent, through Jolokia. No request here grows with the number of pools.
// The browser adds the password that it was given for this page.

// Not a relative URL, which fetch refuses if the page's own has a password in it.
const JOLOKIA = new URL("jolokia", location.origin + location.pathname);
const PATIENCE_MILLIS = 10_000;

const MANAGER = "safca:type=Manager";
const OF_MANAGER = ["Mode", "Version", "Budget", "BorrowedThreads", "ConfigProblem"];
const OF_POOL = ["Architecture", "Architectures", "Policy", "Verdict", "Managed", "Pinned", "PinSecondsLeft", "Size", "Ceiling"];
const FIGURES = ["ArrivalRate", "Throughput", "Submitted", "Rejected", "QueueLength", "Threads", "BorrowedThreads", "ResponseP99Millis", "WaitP99Millis"];

/** The request may or may not have been carried out. */
export class NoAnswer extends Error {}

export class WrongPassword extends Error {}

const bean = (type, name) => `safca:type=${type},name=${name}`;
const read = (mbean, attribute) => ({ type: "read", mbean, attribute });
const exec = (mbean, operation, ...values) => ({ type: "exec", mbean, operation, arguments: values });

async function post(requests) {
  let response, text;
  try {
    response = await fetch(JOLOKIA, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Requested-With": "fetch" },
      body: JSON.stringify(requests),
      signal: AbortSignal.timeout(PATIENCE_MILLIS),
    });
    text = await response.text();
  } catch (error) {
    throw new NoAnswer(error.name === "TimeoutError" ? `no answer within ${PATIENCE_MILLIS / 1000} s` : "the connection failed");
  }
  if (!response.ok) {
    throw response.status === 401 ? new WrongPassword("The agent refuses this password.") : new Error(text.trim());
  }
  return JSON.parse(text);
}

function valueOf(answer) {
  if (answer.status !== 200) {
    throw new Error(answer.error.replace(/^[\w.]+Exception : /, ""));
  }
  return answer.value;
}

/** An empty `chosen` leaves the choice to the agent. */
export async function overview(chosen, search) {
  const [manager, answer] = await post([read(MANAGER, OF_MANAGER), exec(MANAGER, "overview", chosen, search)]);
  return { manager: valueOf(manager), ...valueOf(answer) };
}

/**
 * `probes` are `{id, figures, values}`, which say what is wanted of each. `historySince` is undefined if none is.
 * A probe or a pool may have gone since the overview, and is then left out.
 */
export async function details({ sinceEvent, pool, historySince, probes, ofFleet }) {
  const requests = {
    events: exec(MANAGER, "eventsSince", sinceEvent),
    ...(pool && { pool: read(bean("Pool", pool), ofFleet ? [...OF_POOL, "Mixed"] : OF_POOL), explanation: exec(bean("Pool", pool), "explain") }),
    ...(historySince !== undefined && { history: exec(MANAGER, "history", pool, historySince) }),
  };
  const keys = Object.keys(requests);
  const answers = await post([
    ...Object.values(requests),
    ...probes.map(({ id, figures, values }) => read(bean("Probe", id), [...(figures ? FIGURES : []), ...(values ? ["Value", "Values"] : [])])),
  ]);
  return {
    ...Object.fromEntries(keys.map((key, i) => [key, answers[i].value])),
    events: valueOf(answers[0]),
    readings: new Map(probes.map(({ id }, i) => [id, answers[keys.length + i].value]).filter(([, value]) => value)),
  };
}

const change = async (request) => valueOf(await post(request));

export const switchTo = (pool, architecture, seconds) => change(exec(bean("Pool", pool), "switchTo", architecture, seconds));
export const resume = (pool) => change(exec(bean("Pool", pool), "resume"));
export const setMode = (mode) => change({ type: "write", mbean: MANAGER, attribute: "Mode", value: mode });
