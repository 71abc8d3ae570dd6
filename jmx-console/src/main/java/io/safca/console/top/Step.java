package io.safca.console.top;

/** Where an answer leads. */
sealed interface Step permits Question, Change {}
