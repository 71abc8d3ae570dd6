// The points that the charts draw: a pool's history from the agent, or else what this page has seen of a probe.
// A point with nothing but its `seconds` breaks the lines.

const KEPT_LIVE_SECONDS = 600;
const KEPT_PROBES = 100;

/** Looks that are further apart than this are not joined by a line. */
const LONGEST_LIVE_STEP_SECONDS = 7;

/** The agent merges its points as they age, and the page takes those in place of its own. */
const RELOAD_AFTER_MILLIS = 300_000;

const IDLE = { ArrivalRate: 0, Throughput: 0, RejectionRate: 0, BorrowedThreads: 0, QueueLength: 0 };
const end = (point) => point.time + point.millis;

/** As a share of the arrivals, since a fleet's counts are not of the instant at which they are read. */
function rejectionRate(before, now) {
  const arrived = now.Submitted - before.Submitted;
  const share = arrived > 0 ? Math.max(0, now.Rejected - before.Rejected) / arrived : before.RejectionRate / before.ArrivalRate || 0;
  return Math.min(1, share) * now.ArrivalRate;
}

export class LiveSeries {
  #byProbe = new Map();

  /** A fleet's counts are those of the nodes that answer, which the `problem` names. */
  add(id, { Values, ...numbers }, { time, started }, problem) {
    const seconds = time / 1000;
    const points = this.of(id).filter((point) => point.seconds > seconds - KEPT_LIVE_SECONDS && point.seconds < seconds);
    const last = points.at(-1);
    const joined = last?.started === started && seconds - last.seconds <= LONGEST_LIVE_STEP_SECONDS;
    const comparable = joined && last.problem === problem && numbers.Rejected !== null;
    const RejectionRate = comparable ? rejectionRate(last, numbers) : null;
    const gap = last && !joined ? [{ seconds: (last.seconds + seconds) / 2 }] : [];
    this.#byProbe.delete(id);
    this.#byProbe.set(id, [...points, ...gap, { ...numbers, seconds, started, problem, RejectionRate }]);
    [...this.#byProbe.keys()].slice(0, -KEPT_PROBES).forEach((oldest) => this.#byProbe.delete(oldest));
  }

  of(id) {
    return this.#byProbe.get(id) ?? [];
  }
}

/** Of one pool at a time. What the run before a restart gave stays, since the agent has lost it. */
export class HistorySeries {
  #pool;
  #started;
  #loadedAt = 0;
  #earlier = [];
  #points = [];

  /** What to ask the agent for. */
  since(pool, { started, time }) {
    const current = pool === this.#pool && started === this.#started && time - this.#loadedAt < RELOAD_AFTER_MILLIS;
    return current && this.#points.length ? end(this.#points.at(-1)) : 0;
  }

  add(pool, { started, time }, since, points) {
    if (pool !== this.#pool) {
      this.#earlier = [];
    } else if (started !== this.#started && this.#points.length) {
      this.#earlier = [...drawn(this.#points), { seconds: end(this.#points.at(-1)) / 1000 + 0.001 }];
    }
    this.#points = since ? [...this.#points, ...points] : points;
    this.#loadedAt = since ? this.#loadedAt : time;
    [this.#pool, this.#started] = [pool, started];
  }

  /** The agent records nothing of an idle pool, so its lines go on at zero until `idleAt`, if that is given. */
  points(idleAt) {
    const last = this.#points.at(-1);
    const rest = last && idleAt > end(last) + 2000 ? idle(end(last), idleAt) : [];
    return [...this.#earlier, ...drawn(this.#points), ...rest];
  }
}

const idle = (from, to) => [{ ...IDLE, seconds: from / 1000 + 0.001 }, { ...IDLE, seconds: to / 1000 - 0.001 }];

function drawn(points) {
  return points.flatMap((point, i) => {
    const perSecond = (count) => (1000 * count) / point.millis;
    const figures = {
      ArrivalRate: perSecond(point.submitted),
      Throughput: perSecond(point.completed),
      RejectionRate: perSecond(point.rejected),
      ResponseP99Millis: point.completed ? point.responseP99Millis : null,
      WaitP99Millis: point.completed ? point.waitP99Millis : null,
      OldestWaitMillis: point.queueLength ? point.oldestWaitMillis : null,
      Threads: point.threads,
      BorrowedThreads: point.borrowedThreads,
      QueueLength: point.queueLength,
    };
    const afterGap = i > 0 && point.time - end(points[i - 1]) > 2;
    const long = point.millis > 2000;
    return [
      ...(afterGap ? idle(end(points[i - 1]), point.time) : []),
      ...(i === 0 || afterGap || long ? [{ ...figures, seconds: point.time / 1000 + 0.0005 }] : []),
      { ...figures, seconds: end(point) / 1000 },
    ];
  });
}
