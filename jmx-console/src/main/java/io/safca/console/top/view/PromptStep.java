package io.safca.console.top.view;

/** Where an answer leads. */
sealed interface PromptStep permits Prompt, ConfirmedChange {}
