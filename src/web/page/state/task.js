// The one long task that the user waits for, such as reading a file or making one. It shows its progress, and can be cancelled.

import { messageOf, notify, state, update } from "./store.js";

/**
 * A newer task, or Cancel, stops this one, and its result is then dropped. A failure is told under the name.
 * @template T
 * @param {{name: string, words: string}} about
 * @param {(signal: AbortSignal, say: (words: string) => void) => Promise<T>} work
 * @param {(result: T) => unknown} use
 */
export async function runTask(about, work, use) {
  cancelTask();
  const task = { words: about.words, stopper: new AbortController() };
  const { signal } = task.stopper;
  const say = (/** @type {string} */ words) => {
    task.words = words;
    update();
  };
  update({ task, notice: null });
  try {
    const result = await work(signal, say);
    if (!signal.aborted) await use(result);
  } catch (error) {
    const action = isPassingFault(error) ? { label: "Try again", run: () => void runTask(about, work, use) } : undefined;
    if (!signal.aborted) notify({ text: `${about.name}: ${messageOf(error)}`, isError: true, action });
  }
  if (state.task === task) update({ task: null });
}

export function cancelTask() {
  state.task?.stopper.abort();
  update({ task: null });
}

/**
 * Whether the fault lies with the connection or a busy server, so that the same request may work later.
 * @param {any} error
 */
export const isPassingFault = (error) => error?.kind === "unreachable" || error?.kind === "busy";
