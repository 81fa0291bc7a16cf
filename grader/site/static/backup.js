// Downloading the saved work as one file, loading such a file, and removing the work.

import { download, find, findInput, say, site } from "./site.js";
import { everything, load, save } from "./store.js";

const FORMAT = "mldrills work 1";
const LARGEST_BYTES = 20e6;
const dialog = /** @type {HTMLDialogElement} */ (find("#work"));
const picker = findInput("#work-file");
const fault = find("#work-fault");

find("#open-work").onclick = () => {
  fault.textContent = "";
  dialog.showModal();
};

find("#download-work").onclick = () => {
  const copy = { format: FORMAT, assignment: site.assignment, work: everything() };
  const content = new Blob([JSON.stringify(copy, null, 1)], { type: "application/json" });
  download(`${site.assignment || "practice"}-work.json`, content);
};

find("#load-work").onclick = () => picker.click();

picker.onchange = async () => {
  const file = picker.files?.[0];
  if (!file) return;
  const work = await workIn(file);
  picker.value = "";
  fault.textContent = work ? "" : say("notWork", { file: file.name });
  if (!work) return;
  const replaces = work
    .filter(([key]) => !/^(theme$|topic$|checked:|hints:)/.test(key)) // these are no loss
    .some(([key, value]) => JSON.stringify(load(key, value)) !== JSON.stringify(value));
  if (replaces && !confirm(say("replace"))) return;
  for (const [key, value] of work) save(key, value);
  dialog.close();
};

find("#erase-work").onclick = () => {
  if (!confirm(say("erase"))) return;
  for (const key of Object.keys(everything())) save(key, null);
  location.reload(); // the editors' undo history holds the work too
};

/**
 * The keys and values in a downloaded copy, or null if the file is not one of this site's.
 * @param {File} file
 */
async function workIn(file) {
  if (file.size > LARGEST_BYTES) return null;
  try {
    const { format, assignment, work } = JSON.parse(await file.text());
    const entries = Object.entries(work);
    const isWhole = entries.every(
      ([key, value]) => !/^(code:|answer:|student$)/.test(key) || typeof value === "string",
    );
    return format === FORMAT && assignment === site.assignment && isWhole ? entries : null;
  } catch {
    return null;
  }
}
