// The practice page's script. page.py and page_marking.py make the data that it shows and marks by.

/**
 * @typedef {{letter: string, text: string, true: boolean, why: string, verdict: string}} Option
 * @typedef {{part: number, entry: number, high: (number|string)[], low: (number|string)[]}} Nudge
 * @typedef {{label: string, kind: string, prompt: string, instruction: string, key: string,
 *   options: Option[], values: number[], tolerances: number[], nudges: Nudge[],
 *   slips: [[number, number][], string][]}} Part
 * @typedef {{title: string, statement: string, parts: Part[], solution: string,
 *   figures: string[]}} Variant
 * @typedef {{values: number[], slack: number[]}} Estimate A value, and how far it may be out.
 * @typedef {{typed: Estimate, unrounded: Estimate}} Carried What later parts may be worked from.
 * @typedef {{kind: "right" | "wrong" | "unsure", detail: string, carried?: Carried}} Verdict
 */

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const $ = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));
/** @param {string} template */
const copy = (template) =>
  /** @type {HTMLElement} */ (
    $("*", /** @type {HTMLTemplateElement} */ ($(template)).content).cloneNode(true)
  );

/** @type {Record<string, string>} */
const words = JSON.parse($("#words").textContent ?? "");
const packed = Uint8Array.from(atob($("#bank").textContent ?? ""), (c) => c.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
/** @type {Variant[][]} */
const bank = await new Response(unpacked).json();
const menu = /** @type {HTMLSelectElement} */ ($("#menu"));
const reached = bank.map(() => 0); // the variant that each problem is at
const chosen = () => Number(menu.value);
const current = () => bank[chosen()][reached[chosen()]];

// Showing a problem

/** @param {string | undefined} svg */
function showFigure(svg) {
  $(".figure").hidden = !svg;
  if (svg) $(".figure").setAttribute("src", `data:image/svg+xml,${encodeURIComponent(svg)}`);
}

function show() {
  const variant = current();
  const count = bank[chosen()].length;
  $(".problem-title").textContent = variant.title;
  $(".worth").textContent = words.variant
    .replace("{n}", String(reached[chosen()] + 1))
    .replace("{}", String(count));
  $(".statement").innerHTML = variant.statement;
  showFigure(variant.figures[0]);
  $("#reads").hidden = variant.parts.every((part) => part.options.length);
  $("#parts").replaceChildren(...variant.parts.map(partBox));
  $(".working").hidden = true;
  $("#redraw").toggleAttribute("disabled", count < 2);
}

/** @type {(part: Part, index: number) => HTMLElement} */
function partBox(part, index) {
  const box = copy("#part");
  const prompt = $(".part-prompt", box);
  const field = $("input", box);
  $(".part-label", box).textContent = part.label;
  prompt.id = `prompt-${index}`;
  prompt.innerHTML = `${part.prompt} <span class="instruction"></span>`;
  $(".instruction", prompt).textContent = part.instruction;
  (part.options.length ? box : field).setAttribute("aria-labelledby", prompt.id);
  if (part.options.length) field.remove();
  for (const option of part.options) {
    const row = $(".options", box).appendChild(copy("#option"));
    const type = part.kind === "choice" ? "radio" : "checkbox";
    Object.assign($("input", row), { type, name: index });
    $(".option-letter", row).textContent = option.letter;
    $("div", row).innerHTML = option.text;
    $(".why", row).textContent = option.why;
  }
  box.oninput = () => $(".verdict", box).replaceChildren();
  return box;
}

// Reading an answer. This is a part of what typed.py reads: the rest is refused, never marked.

/** A decimal, or a fraction of two. @param {string} text */
function readNumber(text) {
  const decimal = /^[-+]?(\d+([.,]\d+)?\.?|\.\d+)(e[-+]?\d+)?$/i;
  const [top, bottom = 1, ...more] = text
    .split("/")
    .map((piece) => (decimal.test(piece) ? Number(piece.replace(",", ".")) : Number.NaN));
  return more.length ? Number.NaN : top / bottom;
}

/** The numbers typed, or why they cannot be read. @type {(typed: string, count: number) => number[] | string} */
function readNumbers(typed, count) {
  // Only wide characters are narrowed: normalising them all would turn 10² into 102.
  const plain = typed
    .replace(/[！-～]/g, (c) => c.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(/(\d)[\u2006\u2009\u200a\u202f](?=\d{3}(?!\d))/g, "$1")
    .replace(/\s*\/\s*/g, "/")
    .replace(/^\s+|[.,;\s]+$/g, "");
  if (!plain) return typed.trim() ? words.unreadable : words.blank;
  const text = plain
    .replace(/\s*[)\]]\s*[,;]?\s*[([]\s*/g, "; ") // between the rows of a matrix
    .replace(/^[([\s]+|[)\],\s]+$/g, "");
  const pieces =
    count === 1
      ? [text]
      : [/\s*;\s*/, /\s*,\s+/, /\s*[;,]\s*/, /\s+/, /[;,\s]+/]
          .map((gap) => text.split(gap))
          .find((found) => found.length === count && !found.map(readNumber).some(Number.isNaN));
  if (!pieces) return `${words.count.replace("{}", String(count))} ${words.unreadable}`;
  const comma = /^([-+]?[1-9]\d{0,2}),(\d{3})(e.*)?$/i; // 1,500 could be either of two numbers
  const doubtful = pieces.flatMap((piece) => piece.split("/")).find((piece) => comma.test(piece));
  if (doubtful) return doubtful.replace(comma, words.comma);
  const values = pieces.map(readNumber);
  return values.every(Number.isFinite) ? values : words.unreadable;
}

// Marking

/** @type {(values: number[]) => Estimate} */
const exactly = (values) => ({ values, slack: values.map(() => 0) });

/**
 * What a part comes to from the earlier answers, by interpolating between its nudges. The slack
 * covers what a straight line misses of a curve, so that a right answer is never called wrong.
 * @type {(part: Part, earlier: Estimate[]) => Estimate}
 */
function follow(part, earlier) {
  const { values, slack } = exactly([...part.values]);
  for (const nudge of part.nudges) {
    const { values: keys, tolerances } = current().parts[nudge.part];
    const [own, entry] = [earlier[nudge.part], nudge.entry];
    const steps = (own.values[entry] - keys[entry]) / tolerances[entry];
    const size = Math.abs(steps);
    part.values.forEach((key, i) => {
      const [up, down] = [Number(nudge.high[i]) - key, Number(nudge.low[i]) - key];
      const move = steps > 0 ? up : down;
      values[i] += size * move;
      slack[i] += size * (Math.abs(move) / 50 + Math.abs(up + down) * Math.max(1, size));
      slack[i] += (Math.abs(move) * own.slack[entry]) / tolerances[entry];
    });
  }
  return { values, slack };
}

/** @type {(part: Part, typed: string, followed: Carried) => Verdict} */
function judgeNumbers(part, typed, followed) {
  const values = readNumbers(typed, part.values.length);
  if (typeof values === "string") return { kind: "unsure", detail: values };
  const read = words.read.replace("{}", values.map((value) => +value.toPrecision(7)).join(", "));
  const key = exactly(part.values);
  const matched = [key, followed.typed, followed.unrounded].find((target) =>
    values.every((x, i) => Math.abs(x - target.values[i]) <= part.tolerances[i] + target.slack[i]),
  );
  if (matched) {
    const detail = matched === key ? read : `${read} ${words.follows}`;
    return { kind: "right", detail, carried: { typed: exactly(values), unrounded: matched } };
  }
  const slip = part.slips.find(
    ([ranges, said]) =>
      said && ranges.every(([low, high], i) => low <= values[i] && values[i] <= high),
  );
  return { kind: "wrong", detail: `${read} ${slip?.[1] ?? ""}` };
}

/** @type {(part: Part, fields: HTMLInputElement[], earlier: Carried[]) => Verdict} */
function judgeOptions(part, fields, earlier) {
  const picked = part.options.filter((_, i) => fields[i].checked);
  if (!picked.length) return { kind: "unsure", detail: words.blank };
  if (part.options.every((option) => option.true === picked.includes(option))) {
    return { kind: "right", detail: "" };
  }
  // Where the choice is close, a rounded earlier answer may tip it.
  const tipped = part.nudges.some(({ part: from, entry, high, low }) => {
    const error = earlier[from].typed.values[entry] - current().parts[from].values[entry];
    return error && String(error > 0 ? high : low) === String(picked.map(({ letter }) => letter));
  });
  if (tipped) return { kind: "right", detail: words.follows };
  return { kind: "wrong", detail: (picked.find((option) => !option.true) ?? picked[0]).verdict };
}

function check() {
  /** @type {Carried[]} */
  const earlier = [];
  for (const [index, part] of current().parts.entries()) {
    const box = $("#parts").children[index];
    const fields = [...box.querySelectorAll("input")];
    /** @param {keyof Carried} form */
    const from = (form) =>
      follow(
        part,
        earlier.map((own) => own[form]),
      );
    const followed = { typed: from("typed"), unrounded: from("unrounded") };
    const { kind, detail, carried } = part.options.length
      ? judgeOptions(part, fields, earlier)
      : judgeNumbers(part, fields[0].value, followed);
    earlier.push(carried ?? followed); // as in the terminal, a wrong answer is not carried on
    const headline = document.createElement("strong");
    headline.textContent = { right: `✓ ${words.right} `, wrong: `✗ ${words.wrong} `, unsure: "" }[
      kind
    ];
    $(".verdict", box).className = `verdict ${kind}`;
    $(".verdict", box).replaceChildren(headline, detail);
  }
}

// The buttons

function explain() {
  for (const [index, part] of current().parts.entries()) {
    const box = $("#parts").children[index];
    Object.assign($(".key", box), { hidden: false, textContent: part.key });
    for (const [i, row] of box.querySelectorAll(".options > li").entries()) {
      row.classList.toggle("true", part.options[i].true);
      $(".why", row).hidden = false;
    }
  }
  showFigure(current().figures[1]);
  $(".working > div").innerHTML = current().solution;
  $(".working").hidden = false;
  $(".working").focus();
}

function moveOn() {
  show();
  $("h2").focus();
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  check();
};
$("#explain").onclick = explain;
$("#redraw").onclick = () => {
  reached[chosen()] = (reached[chosen()] + 1) % bank[chosen()].length;
  moveOn();
};
$("#next").onclick = () => {
  menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
  moveOn();
};
menu.onchange = show;

show();
$("#waiting").hidden = true;
$("form").hidden = false;
