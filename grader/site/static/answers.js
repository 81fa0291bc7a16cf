// Boxes and options for the parts of a question, as `render/question.py` writes it.

import { find, findAll, make, say } from "./site.js";

/**
 * @typedef {object} AnswerBox
 * @property {string} label Such as "1b".
 * @property {() => string} get The answer as it would be typed.
 * @property {(text: string) => void} set
 * @property {HTMLElement} echo An empty line below it, for what Python says of the answer.
 */

/**
 * Give each part of a question somewhere to answer.
 * @param {HTMLElement} question A `.question`.
 * @param {(box: AnswerBox) => void} onInput
 * @returns {AnswerBox[]}
 */
export function addAnswerBoxes(question, onInput) {
  return findAll(".part", question).map((part) => {
    const named = part.querySelector(".part-label") ?? find(".problem-number", question);
    const label = named.textContent ?? "";
    const asked = find(".asked", part);
    const control = part.querySelector(".options") ? options(part, label) : textBox(part, label);
    const echo = make("p", { className: "echo", ariaLive: "polite" });
    const box = { label, ...control, echo };
    part.dataset.label = label;
    asked.append(echo);
    asked.oninput = () => onInput(box);
    return box;
  });
}

/**
 * @param {HTMLElement} part
 * @param {string} label
 */
function textBox(part, label) {
  const box = part.matches(".kind-written")
    ? make("textarea", { rows: 6 })
    : make("input", { spellcheck: false, autocomplete: "off", autocapitalize: "off" });
  box.ariaLabel = say("answer", { label });
  find(".asked", part).append(box);
  return {
    get: () => box.value,
    set(/** @type {string} */ text) {
      if (box.value !== text) box.value = text;
    },
  };
}

/**
 * @param {HTMLElement} part
 * @param {string} label
 */
function options(part, label) {
  const type = part.matches(".kind-choices") ? "checkbox" : "radio";
  Object.assign(find(".options", part), { role: "group", ariaLabel: say("answer", { label }) });
  const inputs = findAll(".options > li", part).map((option) => {
    const value = find(".letter", option).textContent ?? "";
    const input = make("input", { type, name: `answer-${label}`, value });
    option.role = "none";
    option.append(make("label", {}, input, ...option.childNodes));
    return input;
  });
  return {
    get: () => inputs.flatMap(({ checked, value }) => (checked ? [value] : [])).join(", "),
    set(/** @type {string} */ text) {
      for (const input of inputs) input.checked = text.split(", ").includes(input.value);
    },
  };
}
