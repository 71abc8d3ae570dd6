package io.safca.policy;

import io.safca.model.Decision;
import io.safca.model.Sample;

/** Decides how one pool is staffed. It is given every sample of that pool, in order. */
public interface Policy {
    Decision decide(Sample sample);
}
