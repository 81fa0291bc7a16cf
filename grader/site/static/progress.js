// How far each topic has come: on the home view's cards, and wherever else a topic is listed.

import { find, findAll, say, site } from "./site.js";
import { load, onChange } from "./store.js";
import { onShow } from "./views.js";

/**
 * @typedef {{name: string, outcome: string, label: string, file: string, line: number,
 *   lines: string[], advice?: string, notes?: string[], printed?: string, all_printed?: string}} Result
 * @typedef {{code: string, language: string, results: Result[]}} Checked
 */

/**
 * A topic's latest check.
 * @param {string} topic
 * @returns {Checked | null}
 */
export function lastCheck(topic) {
  return load(`checked:${topic}`, null);
}

/**
 * The outcome of each of a topic's exercises at its latest check, or "" if there is none.
 * @param {import("./site.js").Topic} topic
 */
export function outcomes(topic) {
  const results = lastCheck(topic.name)?.results ?? [];
  return topic.exercises.map(({ name }) => results.find((r) => r.name === name)?.outcome ?? "");
}

/** @param {string[]} all */
export function countPassed(all) {
  return all.filter((outcome) => outcome === "passed").length;
}

function showProgress() {
  if (!site.topics.length) return;
  for (const topic of site.topics) {
    const all = outcomes(topic);
    for (const card of findAll(`[data-card="${topic.name}"]`)) {
      card.classList.toggle("complete", countPassed(all) === all.length);
      find(".count", card).textContent = `${countPassed(all)}/${all.length}`;
      for (const [index, pip] of findAll(".pips i", card).entries()) {
        pip.dataset.outcome = all[index];
      }
    }
  }
  const all = site.topics.flatMap(outcomes);
  find("#total").textContent = say("passing", { passed: countPassed(all), total: all.length });
  Object.assign(find(".total progress"), { max: all.length, value: countPassed(all) });
  const unfinished = findAll(".card[data-card]:not(.complete)");
  const next = unfinished.find((card) => card.dataset.card === load("topic", "")) ?? unfinished[0];
  find("#continue").hidden = !next;
  if (!next) return;
  find("#continue").setAttribute("href", `#/code/${next.dataset.card}`);
  find("#next-title").textContent = find("h2", next).textContent;
}

onShow(showProgress);
onChange((key) => key.startsWith("checked:") && showProgress());
