package io.safca.console.top;

/** Where an answer leads. */
sealed interface AnswerStep permits Question, ConfirmedChange {}
