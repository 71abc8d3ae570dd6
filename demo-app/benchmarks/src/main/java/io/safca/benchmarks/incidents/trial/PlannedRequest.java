package io.safca.benchmarks.incidents.trial;

/** A request belongs to the stage in which it is due. Its time counts from the start of the load. */
record PlannedRequest(ServiceEndpoint endpoint, Stage stage, long dueNanos) {}
