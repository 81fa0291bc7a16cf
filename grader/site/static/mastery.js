// The learner's schedule, which Python works out, and the map that shows it.

import { PythonError, ask } from "./python.js";
import { find, findAll, say } from "./site.js";
import { load, save } from "./store.js";

/** @typedef {{stored: object, status: Record<string, string>, due: string[], next: string}} Plan */

export const SCHEDULE = "practice:schedule";
/** The map's button for each problem, in teaching order. */
export const buttons = new Map(
  findAll("[data-problem]").map((button) => [button.dataset.problem ?? "", button]),
);
/** @type {Promise<unknown>} Each request waits for the one before, whose schedule it builds on. */
let latest = Promise.resolve();

/** @param {string} problem */
export function titleOf(problem) {
  return find(".name", buttons.get(problem)).textContent ?? "";
}

/**
 * Ask what is mastered and what comes next, and show that on the map.
 * @param {Record<string, boolean>} answered Problems to record first, and whether each was right.
 * @returns {Promise<Plan>}
 */
export function plan(answered = {}) {
  const request = latest.then(async () => {
    const stored = load(SCHEDULE, null);
    const made = await ask("practice.plan", { stored, problems: [...buttons.keys()], answered });
    if (Object.keys(answered).length) save(SCHEDULE, made.stored);
    showMap(made);
    return made;
  });
  latest = request.catch(showFault);
  return request;
}

/** @param {Plan} plan */
function showMap({ status, due, next }) {
  showFault(null);
  for (const [problem, button] of buttons) {
    button.dataset.status = status[problem];
    find(".mark", button).ariaLabel = find(`.legend [data-status=${status[problem]}]`).textContent;
    button.classList.toggle("next", problem === next);
    const tag = problem === next ? "upNext" : due.includes(problem) ? "due" : "";
    find(".tag", button).textContent = tag && say(tag);
  }
  const count = Object.values(status).filter((each) => each === "mastered").length;
  find("#mastered").textContent = say("mastered", { count, total: buttons.size });
  Object.assign(find("#mastery"), { max: buttons.size, value: count });
  find("#practice-next-title").textContent = titleOf(next);
}

/** @param {unknown} error */
function showFault(error) {
  find("#map-fault").textContent = error instanceof Error ? error.message : "";
  find("#forget").hidden = !(error instanceof PythonError && error.kind === "refused");
}
