const $ = (selector, within = document) => within.querySelector(selector);
const copy = (template) => $(template).content.firstElementChild.cloneNode(true);
const words = JSON.parse($("#words").textContent);
const packed = Uint8Array.from(atob($("#bank").textContent), (c) => c.charCodeAt(0));
const bank = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
const menu = $("#menu");
const reached = bank.map(() => 0); // the variant that each problem is at
const current = () => bank[menu.value][reached[menu.value]];
const eachPart = (act) => current().parts.forEach((part, i) => act(part, $("#parts").children[i]));

function showFigure(svg) {
  $(".figure").hidden = !svg;
  if (svg) $(".figure").src = "data:image/svg+xml," + encodeURIComponent(svg);
}

function show() {
  const variant = current(), count = bank[menu.value].length;
  $(".problem-title").textContent = variant.title;
  $(".worth").textContent = words.variant.replace("{n}", reached[menu.value] + 1).replace("{}", count);
  $(".statement").innerHTML = variant.statement;
  showFigure(variant.figures[0]);
  $("#parts").replaceChildren(...variant.parts.map(partBox));
  $(".working").hidden = true;
  $("#redraw").disabled = count < 2;
}

function partBox(part, index) {
  const box = copy("#part"), prompt = $(".part-prompt", box), field = $("input", box);
  $(".part-label", box).textContent = part.label;
  prompt.id = `prompt-${index}`;
  prompt.innerHTML = `${part.prompt} <span class="instruction"></span>`;
  prompt.lastChild.textContent = part.instruction;
  (part.options.length ? box : field).setAttribute("aria-labelledby", prompt.id);
  if (part.options.length) field.remove();
  for (const option of part.options) {
    const row = $(".options", box).appendChild(copy("#option"));
    Object.assign($("input", row), { type: part.kind === "choice" ? "radio" : "checkbox", name: index });
    $(".option-letter", row).textContent = option.letter;
    $("div", row).innerHTML = option.text;
    $(".why", row).textContent = option.why;
  }
  box.oninput = () => $(".verdict", box).replaceChildren();
  return box;
}

// A decimal, or a fraction of two.
function readNumber(text) {
  const [top, bottom = 1, more] = text.split("/").map((piece) =>
    /^[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?$/i.test(piece) ? Number(piece.replace(",", ".")) : NaN);
  return more === undefined ? top / bottom : NaN;
}

function judgeNumbers(part, typed) {
  // Only wide characters are narrowed: normalising them all would turn 10² into 102.
  const text = typed.replace(/[！-～]/g, (c) => c.normalize("NFKC")).replace(/[−–]/g, "-")
    .replace(/\s*\/\s*/g, "/").trim().replace(/^[([]\s*(.*?)\s*[)\]]$/, "$1");
  if (!text) return ["unsure", words.blank];
  const count = part.ranges.length;
  const pieces = count === 1 ? [text]
    : [/\s*;\s*/, /\s*,\s+/, /[;,\s]+/].map((gap) => text.split(gap)).find((p) => p.length === count);
  if (!pieces) return ["unsure", words.count.replace("{}", count)];
  const comma = /^([-+]?[1-9]\d{0,2}),(\d{3})$/; // 1,500 could be either of two numbers
  const doubtful = pieces.flatMap((piece) => piece.split("/")).find((piece) => comma.test(piece));
  if (doubtful) return ["unsure", doubtful.replace(comma, words.comma)];
  const values = pieces.map(readNumber);
  if (!values.every(Number.isFinite)) return ["unsure", words.unreadable];
  const within = (ranges) => ranges.length === count && ranges.every(([low, high], i) => low <= values[i] && values[i] <= high);
  const read = words.read.replace("{}", values.map((value) => +value.toPrecision(7)).join(", "));
  if (within(part.ranges)) return ["right", read];
  return ["wrong", `${read} ${part.mistakes.find(([ranges]) => within(ranges))?.[1] ?? ""}`];
}

function judgeOptions(part, fields) {
  const picked = part.options.filter((_, i) => fields[i].checked);
  if (!picked.length) return ["unsure", words.blank];
  if (part.options.every((option) => option.true === picked.includes(option))) return ["right", ""];
  return ["wrong", (picked.find((option) => !option.true) ?? picked[0]).verdict];
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  eachPart((part, box) => {
    const fields = box.querySelectorAll("input"), verdict = $(".verdict", box);
    const [kind, detail] = part.options.length ? judgeOptions(part, fields) : judgeNumbers(part, fields[0].value);
    const headline = document.createElement("strong");
    headline.textContent = { right: `✓ ${words.right} `, wrong: `✗ ${words.wrong} ` }[kind] ?? "";
    verdict.className = `verdict ${kind}`;
    verdict.replaceChildren(headline, detail);
  });
};

$("#explain").onclick = () => {
  eachPart((part, box) => {
    Object.assign($(".key", box), { hidden: false, textContent: part.key });
    box.querySelectorAll(".options > li").forEach((row, i) => {
      row.classList.toggle("true", part.options[i].true);
      $(".why", row).hidden = false;
    });
  });
  showFigure(current().figures[1]);
  $(".working > div").innerHTML = current().solution;
  $(".working").hidden = false;
  $(".working").focus();
};

function moveOn() {
  show();
  $("h2").focus();
}
$("#redraw").onclick = () => {
  reached[menu.value] = (reached[menu.value] + 1) % bank[menu.value].length;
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
