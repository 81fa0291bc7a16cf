// Asking Python for a topic's verdicts, and keeping them.

import { PythonError, ask } from "./python.js";
import { say, site } from "./site.js";
import { allCode, save } from "./store.js";

/** @typedef {import("./progress.js").Result} Result */

/**
 * Check a topic, and save what Python said under `checked:TOPIC`.
 * @param {import("./site.js").Topic} topic
 * @param {(exercise: string) => void} onStart Called as each exercise's checks begin.
 */
export async function checkTopic(topic, onStart = () => {}) {
  const code = allCode();
  /** @type {Map<string, Result>} */
  const found = new Map();
  let running = "";
  /** @type {(name: string, label: string, why: string) => Result} */
  const noVerdict = (name, label, why) => {
    const lines = why ? why.split("\n") : [];
    return { name, outcome: "unchecked", label: say(label), file: "", line: 0, lines };
  };
  let whyNot = "";
  try {
    const reply = await ask("code.check", { topic: topic.name, code }, ({ checking, result }) => {
      if (result) found.set(result.name, result);
      else {
        running = checking;
        onStart(checking);
      }
    });
    whyNot = reply.why_not ?? "";
  } catch (error) {
    if (!(error instanceof PythonError)) throw error;
    if (running) found.set(running, noVerdict(running, "cutShort", error.message));
    else whyNot = error.message;
  }
  const results = topic.exercises.map(
    ({ name }) => found.get(name) ?? noVerdict(name, "unchecked", whyNot),
  );
  save(`checked:${topic.name}`, { code: code[topic.name], language: site.language, results });
}
