// One practice problem at a time: its boxes, Python's marks and the worked solution.

import { addAnswerBoxes } from "./answers.js";
import { SCHEDULE, buttons, plan, titleOf } from "./mastery.js";
import { ask } from "./python.js";
import { find, findAll, make, runInForm, say, site, update, withCode } from "./site.js";
import { load, onChange, save } from "./store.js";
import { onShow } from "./views.js";

/**
 * @typedef {{id: string, html: string, solved: string, marking: string}} Variant
 * @typedef {Record<string, {verdict: "right" | "wrong" | "unreadable", text: string}>} Marks
 * @typedef {object} Attempt The latest go at one problem.
 * @property {number} round How many goes came before it, which picks the variant.
 * @property {string} id Of the variant that the answers were typed for.
 * @property {Record<string, string>} answers
 * @property {Marks} marks
 * @property {boolean} isRecorded Whether the schedule has been told how it went.
 * @property {boolean} isFinished
 */

const CURRENT = "practice:current";
/** @type {{problem: string, variant: Variant, attempt: Attempt} | undefined} */
let shown;
/** @type {import("./answers.js").AnswerBox[]} */
let boxes = [];

/** @type {(round: number) => Attempt} */
const newAttempt = (round) => ({
  round,
  id: "",
  answers: {},
  marks: {},
  isRecorded: false,
  isFinished: false,
});
/** @param {() => Promise<unknown>} step */
const inForm = (step) => runInForm(find("#attempt"), step);
const keyOf = (/** @type {string} */ problem) => `practice:attempt:${problem}`;

/**
 * Go to a problem. Once the last go at it has counted, this one has new numbers.
 * @param {string} problem
 */
function open(problem) {
  const { round, isRecorded } = load(keyOf(problem), newAttempt(0));
  if (isRecorded) save(keyOf(problem), newAttempt(round + 1));
  save(CURRENT, problem);
  if (location.hash === "#/problem") inForm(showProblem);
  else location.hash = "#/problem";
}

async function showProblem() {
  const problem = load(CURRENT, "");
  if (!buttons.has(problem)) return location.replace("#/practice");
  shown = undefined;
  find("#problem").replaceChildren();
  find("#answering").hidden = true;
  find("#finished").hidden = true;
  find("#problem-title").textContent = titleOf(problem);
  find("#problem-topic").textContent = find(
    "h2",
    buttons.get(problem)?.parentElement ?? undefined,
  ).textContent;
  find("#problem-title").focus();
  scrollTo(0, 0);
  const variants = await variantsOf(problem);
  if (problem !== load(CURRENT, "")) return;
  let attempt = load(keyOf(problem), newAttempt(0));
  const variant = variants[attempt.round % variants.length];
  if (attempt.id !== variant.id) attempt = { ...newAttempt(attempt.round), id: variant.id };
  shown = { problem, variant, attempt };
  find("#problem").innerHTML = variant.html;
  boxes = addAnswerBoxes(find("#problem .question"), ({ label, get }) => {
    attempt.answers[label] = get();
    delete attempt.marks[label];
    showMarks(attempt.marks);
    save(keyOf(problem), attempt);
  });
  for (const box of boxes) box.set(attempt.answers[box.label] ?? "");
  showMarks(attempt.marks);
  find("#answering").hidden = attempt.isFinished;
  if (attempt.isFinished) await showSolution();
}

/**
 * @param {string} problem
 * @returns {Promise<Variant[]>}
 */
async function variantsOf(problem) {
  const address = new URL(`practice/${site.language}/${problem}.json`, import.meta.url);
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) throw new Error(say("noProblem"));
  return response.json();
}

/** @param {Marks} marks */
function showMarks(marks) {
  for (const { label, echo } of boxes) {
    const { verdict = "", text = "" } = marks[label] ?? {};
    find(`#problem [data-label="${label}"]`).dataset.verdict = verdict;
    const headline = verdict ? [make("strong", {}, say(verdict)), " "] : [];
    update(echo, ...headline, ...withCode(text));
  }
}

/**
 * Mark what has been typed. The first wrong answer, or giving up, counts as a miss.
 * @param {boolean} givesUp
 */
async function check(givesUp) {
  const checked = shown;
  if (!checked || checked.attempt.isFinished) return;
  const { problem, variant, attempt } = checked;
  const answers = { ...attempt.answers };
  /** @type {Marks} */
  const marks = await ask("practice.mark", { marking: variant.marking, answers });
  if (shown !== checked) return;
  const verdicts = boxes.map(({ label }) => marks[label]?.verdict);
  const isRight = verdicts.every((verdict) => verdict === "right");
  if (!attempt.isRecorded && (isRight || givesUp || verdicts.includes("wrong"))) {
    await plan({ [problem]: isRight });
    attempt.isRecorded = true;
  }
  attempt.isFinished = isRight || givesUp;
  if (attempt.isFinished) attempt.answers = answers;
  // A box that was edited meanwhile no longer holds what was marked.
  const current = Object.entries(marks).filter(([at]) => answers[at] === attempt.answers[at]);
  attempt.marks = Object.fromEntries(current);
  save(keyOf(problem), attempt);
  if (shown !== checked) return;
  showMarks(attempt.marks);
  if (attempt.isFinished) {
    await showSolution();
    find("#go-on").focus({ preventScroll: true });
    find("#finished").scrollIntoView({ block: "nearest" });
  } else find("input", findAll("#problem .part")[verdicts.findIndex((v) => v !== "right")]).focus();
}

/** Add the keys, the working and the solved figure to the question, and say what comes of it. */
async function showSolution() {
  if (!shown) return;
  const { problem, variant, attempt } = shown;
  const solved = make("div", { innerHTML: variant.solved });
  const question = find("#problem .question");
  for (const input of question.querySelectorAll("input")) input.disabled = true;
  const isRight = boxes.every(({ label }) => attempt.marks[label]?.verdict === "right");
  for (const [index, part] of findAll(".part", solved).entries()) {
    const { label, echo, set } = boxes[index];
    set(attempt.answers[label] ?? "");
    if (!isRight) echo.after(find(".key", part));
  }
  const options = findAll(".options > li", question);
  for (const [index, option] of findAll(".options > li", solved).entries()) {
    options[index].className = option.className;
    find("label > div", options[index]).append(...findAll(".why", option));
  }
  question.querySelector(".figure")?.replaceWith(find(".figure", solved));
  question.append(...findAll(".working", solved));
  find("#answering").hidden = true;
  find("#finished").hidden = false;
  find("#standing").textContent = "";
  const status = (await plan()).status[problem];
  find("#standing").textContent = status === "new" ? "" : say(`${status}Now`);
}

if (buttons.size) {
  const openNext = () => inForm(async () => open((await plan()).next));
  /** @param {boolean} givesUp */
  const checkOnce = (givesUp) => find("#attempt").ariaBusy || inForm(() => check(givesUp));
  for (const [problem, button] of buttons) button.onclick = () => open(problem);
  find("#practice-next").onclick = openNext;
  find("#go-on").onclick = openNext;
  find("#same-again").onclick = () => open(load(CURRENT, ""));
  find("#give-up").onclick = () => checkOnce(true);
  find("#forget").onclick = () => save(SCHEDULE, null);
  find("#attempt").onsubmit = () => checkOnce(false);
  onShow((name) => {
    if (name === "practice") plan();
    if (name === "problem") inForm(showProblem);
  });
  onChange((key) => key === SCHEDULE && location.hash === "#/practice" && plan());
}
