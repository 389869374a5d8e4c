// Requests that a screen needs in order to be drawn. Each topic has one question at a time, so an old answer is never shown.

import { messageOf, update } from "./store.js";

/**
 * @template T
 * @typedef {{value?: T, error?: string, isRefused?: boolean}} Answer Empty while it is awaited. Asking again cannot change a refusal.
 */

/** @type {Map<string, {question: string, answer: Answer<any>, asker: AbortController}>} */
const topics = new Map();

/**
 * Stops the topic's request, so that the next drawing asks again.
 * @param {string} topic
 */
export function forget(topic) {
  topics.get(topic)?.asker.abort();
  topics.delete(topic);
}

/** @param {string} topic */
export function retry(topic) {
  forget(topic);
  update();
}

/**
 * The answer so far. A new question stops the last one's request, and the page is drawn again when it is answered.
 * @template T
 * @param {string} topic
 * @param {string} question
 * @param {(signal: AbortSignal) => Promise<T>} ask
 * @param {(value: T) => void} [onAnswer]
 * @returns {Answer<T>}
 */
export function need(topic, question, ask, onAnswer) {
  const asked = topics.get(topic);
  if (asked?.question === question) return asked.answer;
  forget(topic);
  /** @type {Answer<T>} */
  const answer = {};
  const asker = new AbortController();
  topics.set(topic, { question, answer, asker });
  ask(asker.signal)
    .then((value) => {
      answer.value = value;
      if (!asker.signal.aborted) onAnswer?.(value);
    })
    .catch((error) => Object.assign(answer, { error: messageOf(error), isRefused: error?.kind === "refused" }))
    .finally(update);
  return answer;
}

/**
 * Supplies an answer that is already at hand.
 * @type {(topic: string, question: string, value: unknown) => void}
 */
export function provide(topic, question, value) {
  forget(topic);
  topics.set(topic, { question, answer: { value }, asker: new AbortController() });
}
