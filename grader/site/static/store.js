// The learner's work, in localStorage. Each thing has its own key, so two tabs lose nothing.

import { find, site } from "./site.js";

// Several sites may share a host. Nothing that a rebuild changes is part of the prefix.
const prefix = `mldrills:1:${new URL(".", location.href).pathname}:${site.assignment}:`;
/** @type {Map<string, string>} What the browser refused to store. */
const unsaved = new Map();
/** @type {((key: string) => void)[]} */
const listeners = [];

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function load(key, fallback) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(prefix + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Anything that JSON can hold. Null removes the key.
 */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
  find("#unsaved").hidden = unsaved.size === 0;
  for (const listener of listeners) listener(key);
}

/**
 * Call `listener` with each key that changes, in this tab or in another.
 * @param {(key: string) => void} listener
 */
export function onChange(listener) {
  listeners.push(listener);
}

/** @returns {Record<string, unknown>} All that is saved, by key. */
export function everything() {
  const keys = [...unsaved.keys()];
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    keys.push(...ours.map((key) => key.slice(prefix.length)));
  } catch {
    // Storage is turned off, so `unsaved` has it all.
  }
  return Object.fromEntries(keys.map((key) => [key, load(key, null)]));
}

/** @returns {Record<string, string>} The text of every topic's file. */
export function allCode() {
  return Object.fromEntries(
    site.topics.map(({ name, stub }) => [name, load(`code:${name}`, stub)]),
  );
}

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(prefix)) for (const listener of listeners) listener(key.slice(prefix.length));
});
addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});
