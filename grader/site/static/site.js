// What the page was built with, and small helpers for the DOM.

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
 * A paragraph of the engine's plain text, in which backticks mark code.
 * @param {string} text
 */
export function paragraph(text, className = "") {
  const pieces = text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? make("code", {}, part) : part));
  return make("p", { className }, ...pieces);
}

/**
 * Have the browser save a file.
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  make("a", { download: name, href: URL.createObjectURL(content) }).click();
}
