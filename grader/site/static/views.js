// Which view is shown. `#/code/margin` shows the section whose `data-view` is `code/margin`.

import { find, findAll } from "./site.js";

const siteTitle = document.title;
/** @type {((name: string, section: HTMLElement) => void)[]} */
const listeners = [];

/**
 * Call `listener` whenever a view is shown.
 * @param {(name: string, section: HTMLElement) => void} listener
 */
export function onShow(listener) {
  listeners.push(listener);
}

/** Show the view that the address names, now and whenever it changes. */
export function followAddress() {
  show();
  addEventListener("hashchange", () => {
    const heading = find("h1", show());
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  });
}

function show() {
  const views = findAll("[data-view]");
  const named = views.find((view) => `#/${encodeURI(view.dataset.view ?? "")}` === location.hash);
  const shown = named ?? views[0];
  for (const view of views) view.hidden = view !== shown;
  for (const tab of findAll("nav [data-tab]")) {
    tab.ariaCurrent = tab.dataset.tab === shown.dataset.tab ? "page" : null;
  }
  const name = shown.dataset.view ?? "";
  document.title = name ? `${find("h1", shown).textContent} · ${siteTitle}` : siteTitle;
  for (const listener of listeners) listener(name, shown);
  return shown;
}
