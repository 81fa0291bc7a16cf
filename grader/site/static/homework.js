// A student's own sheet, and the zip that they hand in.

import { addAnswerBoxes } from "./answers.js";
import { checkTopic } from "./checking.js";
import { lastCheck } from "./progress.js";
import { ask } from "./python.js";
import {
  download,
  find,
  findAll,
  findInput,
  make,
  paragraph,
  runInForm,
  say,
  site,
  update,
  withCode,
} from "./site.js";
import { allCode, everything, load, onChange, save } from "./store.js";
import { onShow } from "./views.js";

const ATTACHED_MB = 50;
const hasSheet = Boolean(document.querySelector("#sheet"));
/** @type {import("./answers.js").AnswerBox[]} */
let boxes = [];
let shownFor = "";
let typingPause = 0;

/** The ID and the answers, as Python's commands take them. */
function work() {
  const saved = Object.entries(everything()).filter(([key]) => key.startsWith("answer:"));
  const answers = Object.fromEntries(
    saved.map(([key, text]) => [key.replace("answer:", ""), text ?? ""]),
  );
  return { student: load("student", ""), answers };
}

/** What the numbers on the sheet follow from. */
function numbersKey() {
  return `${site.salt} ${load("student", "")}`;
}

/** Whether the saved answers were typed for other numbers than the sheet now has. */
function haveNumbersChanged() {
  return load("numbers", numbersKey()) !== numbersKey();
}

/** @param {string} typed An ID, which is saved if Python accepts it. */
async function showSheet(typed) {
  const { student, questions } = await ask("homework.sheet", { student: typed });
  find("#questions").innerHTML = questions.join("");
  boxes = findAll("#questions .question").flatMap((question) =>
    addAnswerBoxes(question, (box) => {
      if (!load("numbers", "")) save("numbers", numbersKey());
      save(`answer:${box.label}`, box.get());
    }),
  );
  for (const box of boxes) box.set(load(`answer:${box.label}`, ""));
  shownFor = student;
  save("student", student);
  find("#sheet").hidden = false;
  await readAnswers();
}

/** Show how each answer is read, beside its box and in the summary for handing in. */
async function readAnswers() {
  /** @type {{understood: Record<string, string>, faults: string[], summary: string[]}} */
  const { understood, faults, summary } = await ask("homework.read", work()).catch((error) => {
    return { understood: {}, faults: [error.message], summary: [] };
  });
  for (const { label, echo, get } of boxes) {
    const fault = faults.find((text) => text.startsWith(`${label} = `));
    const reading = label in understood ? say("readAs", { value: understood[label] }) : "";
    echo.classList.toggle("fault", Boolean(fault));
    // Under its own box, a fault need not repeat the label and the answer.
    update(echo, ...withCode(fault?.replace(`${label} = ${get().trim()}: `, "") ?? reading));
  }
  if (haveNumbersChanged()) faults.push(find("#changed span").textContent ?? "");
  find("#answers-summary").replaceChildren(
    ...summary.map((line) => paragraph(line)),
    ...faults.map((line) => paragraph(line, "fault")),
  );
}

async function pack() {
  const picker = /** @type {HTMLInputElement | null} */ (document.querySelector("#attachments"));
  const files = [...(picker?.files ?? [])];
  find("#packed").replaceChildren();
  if (files.reduce((sum, { size }) => sum + size, 0) > ATTACHED_MB * 1e6) {
    throw new Error(say("tooLarge", { megabytes: ATTACHED_MB }));
  }
  const attachments = await Promise.all(files.map(async (f) => [f.name, await base64(f)]));
  const zip = await ask("homework.pack", { ...work(), code: allCode(), attachments });
  download(zip.name, await (await fetch(`data:application/zip;base64,${zip.data}`)).blob());
  find("#packed").replaceChildren(
    make("strong", {}, say("packed", { file: zip.name })),
    paragraph(zip.files.join(", "), "muted"),
    paragraph(say("packAgain")),
  );
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Bring the ID, and the sheet that follows from it, into line with what is saved. */
function showStudent() {
  const student = load("student", "");
  findInput("#packer").value = student;
  if (!hasSheet) return;
  findInput("#student").value = student;
  find("#changed").hidden = !haveNumbersChanged();
  if (student && student !== shownFor) {
    shownFor = student;
    runInForm(find("#identity"), () => showSheet(student));
  }
}

/** Check each topic that was edited since its last check, so that the summary is true. */
async function checkEdited() {
  for (const topic of site.topics) {
    const checked = lastCheck(topic.name)?.code ?? topic.stub;
    if (checked !== load(`code:${topic.name}`, topic.stub)) await checkTopic(topic);
  }
}

if (site.assignment) {
  find("#pack").onsubmit = () => runInForm(find("#pack"), pack);
  findInput("#packer").oninput = () => save("student", findInput("#packer").value);
  onShow((name) => {
    if (name === "sheet" || name === "hand-in") showStudent();
    if (name !== "hand-in") return;
    find("#packed").replaceChildren();
    checkEdited();
  });
  onChange((key) => {
    if (key === "student" || key === "numbers") showStudent();
    const box = boxes.find(({ label }) => key === `answer:${label}`);
    box?.set(load(key, ""));
    if (!box && !(key === "numbers" && boxes.length)) return;
    clearTimeout(typingPause);
    typingPause = setTimeout(readAnswers, 250);
  });
}
if (hasSheet) {
  find("#identity").onsubmit = () =>
    runInForm(find("#identity"), () => showSheet(findInput("#student").value));
  find("#changed button").onclick = () => save("numbers", numbersKey());
}
