// Sorts and filters the class table. Without it, the table is still there in full.

const table = /** @type {HTMLTableElement} */ (document.querySelector("table.students"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#search"));
const standing = /** @type {HTMLSelectElement} */ (document.querySelector("#standing"));
const shown = /** @type {HTMLElement} */ (document.querySelector("#shown"));
const headers = [...table.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

function filter() {
  const words = search.value.normalize().toLowerCase().split(/\s+/);
  for (const row of rows) {
    const cells = [...row.cells].map((cell) => cell.textContent);
    const text = cells.join(" ").normalize().toLowerCase();
    const hasStanding = !standing.value || row.dataset.standing === standing.value;
    row.hidden = !(hasStanding && words.every((word) => text.includes(word)));
  }
  shown.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

/**
 * Sort by a column, or reverse its order. Empty cells go last either way.
 * @param {HTMLTableCellElement} header
 */
function sort(header) {
  const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const isNumber = header.classList.contains("number");
  rows.sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[header.cellIndex].textContent ?? "");
    if (!a || !b) return Number(!a) - Number(!b);
    const order = isNumber ? Number.parseFloat(a) - Number.parseFloat(b) : collator.compare(a, b);
    return direction * order;
  });
  table.tBodies[0].append(...rows);
}

for (const header of headers) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => sort(header));
  header.append(button);
}
search.addEventListener("input", filter);
standing.addEventListener("input", filter);
search.parentElement?.removeAttribute("hidden");
filter();
