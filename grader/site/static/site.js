// What the page was built with, and small helpers that every view uses.

/**
 * @typedef {{name: string, stub: string, exercises: {name: string, stub: string}[]}} Topic
 * @type {{assignment: string, salt: string, language: string, runtime: string,
 *   wallSeconds: number, topics: Topic[], words: Record<string, string>}}
 */
export const site = JSON.parse(find("#site-data").textContent ?? "");

/**
 * A sentence of `words.py` in the page's language.
 * @param {string} key
 * @param {Record<string, string | number>} fields
 */
export function say(key, fields = {}) {
  return site.words[key].replace(/\{(\w+)\}/g, (_whole, name) => String(fields[name]));
}

/**
 * The first element that matches, which has to exist.
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function findAll(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/** @param {string} selector */
export function findInput(selector) {
  return /** @type {HTMLInputElement} */ (find(selector));
}

/**
 * A new element. A string among its children stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * The engine's plain text as nodes. Backticks in it mark code.
 * @param {string} text
 */
export function withCode(text) {
  const pieces = text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? make("code", {}, part) : part));
  return pieces.filter(Boolean);
}

/** @param {string} text */
export function paragraph(text, className = "") {
  return make("p", { className }, ...withCode(text));
}

/**
 * Replace an element's content only if that changes it, since a screen reader would repeat it.
 * @param {HTMLElement} element
 * @param {(Node | string)[]} children
 */
export function update(element, ...children) {
  const next = make("div", {}, ...children);
  if (next.innerHTML !== element.innerHTML) element.replaceChildren(...next.childNodes);
}

/**
 * Run a step of a form, which looks busy meanwhile. If it fails, the form's `.fault` says why.
 * @param {HTMLElement} form
 * @param {() => Promise<unknown>} step
 */
export async function runInForm(form, step) {
  const fault = find(".fault[role=alert]", form);
  fault.replaceChildren();
  form.ariaBusy = "true";
  await step().catch((error) => fault.replaceChildren(...withCode(error.message)));
  form.ariaBusy = null;
}

/**
 * A function that starts `task`. Calls that come while it runs make it run just once more.
 * @param {() => Promise<void>} task
 */
export function oneAtATime(task) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await task();
    }
    isRunning = false;
  };
}

/**
 * Have the browser save a file.
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  make("a", { download: name, href: URL.createObjectURL(content) }).click();
}
