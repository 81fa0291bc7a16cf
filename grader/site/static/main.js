// Starts the page. Each module that is imported here attaches itself to its own views.

import "./backup.js";
import "./code.js";
import "./homework.js";
import "./picture.js";
import "./practice.js";
import "./progress.js";
import { find, findAll } from "./site.js";
import { load, save } from "./store.js";
import { followAddress } from "./views.js";

const root = document.documentElement;
root.dataset.theme = load("theme", "");
find("#theme").onclick = () => {
  const isDark = getComputedStyle(root).colorScheme === "dark";
  root.dataset.theme = isDark ? "light" : "dark";
  save("theme", root.dataset.theme);
};

// The other language opens at the same view.
for (const link of findAll("a[hreflang]")) {
  link.onclick = () => Object.assign(link, { hash: location.hash });
}

// Scripts handle every form, so none is sent. The dialog's own form only closes it.
find("main").onsubmit = (event) => event.preventDefault();

find("#no-scripts").remove();
followAddress();
