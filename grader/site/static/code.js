// A topic's view: its editor, its verdicts and its hints.

import { checkTopic } from "./checking.js";
import { Editor } from "./editor.js";
import { countPassed, lastCheck, outcomes } from "./progress.js";
import { stop } from "./python.js";
import { find, findAll, make, oneAtATime, paragraph, say, site } from "./site.js";
import { load, onChange, save } from "./store.js";
import { onShow } from "./views.js";

/** @typedef {import("./progress.js").Result} Result */

/** @type {Map<string, TopicView>} The topics that have been opened, by their view's name. */
const opened = new Map();
/** @type {TopicView | undefined} */
let shown;

/** @param {Result} result */
const hasFailed = ({ outcome }) => !["passed", "unattempted", "unchecked"].includes(outcome);

/** Where one topic is worked on. */
class TopicView {
  /**
   * @param {import("./site.js").Topic} topic
   * @param {HTMLElement} section
   */
  constructor(topic, section) {
    this.topic = topic;
    this.section = section;
    this.key = `code:${topic.name}`;
    this.rows = findAll(".exercise", section);
    this.check = oneAtATime(() => this.checkNow());
    const text = load(this.key, topic.stub);
    const onEdit = (/** @type {string} */ edited) => save(this.key, edited);
    this.editor = new Editor(find(".editor", section), `${topic.name}.py`, text, onEdit);
    this.button("check").onclick = () => this.check();
    this.button("stop").onclick = () => stop();
    this.button("reset").onclick = () => confirm(say("reset")) && save(this.key, null);
    for (const row of this.rows) this.offerHints(row);
    onChange((key) => {
      if (key === `checked:${topic.name}`) this.showResults();
      if (key !== this.key) return;
      this.editor.setText(load(key, topic.stub));
      this.showWhetherEdited();
    });
    this.showResults();
    if ((lastCheck(topic.name)?.language ?? site.language) !== site.language) this.check();
  }

  /** @param {string} action */
  button(action) {
    return find(`[data-do=${action}]`, this.section);
  }

  async checkNow() {
    const tally = find(".tally", this.section);
    this.section.dataset.checking = "";
    tally.textContent = say("checking", { name: `${this.topic.name}.py` });
    const slow = setTimeout(() => this.button("stop").removeAttribute("hidden"), 700);
    await checkTopic(this.topic, (name) => tally.replaceChildren(say("checking", { name })));
    clearTimeout(slow);
    if (document.activeElement === this.button("stop")) this.button("check").focus();
    this.button("stop").hidden = true;
    delete this.section.dataset.checking;
    this.section.dispatchEvent(new CustomEvent("checked", { bubbles: true }));
  }

  showResults() {
    const results = lastCheck(this.topic.name)?.results ?? [];
    const all = outcomes(this.topic);
    const [passed, total] = [countPassed(all), all.length];
    find(".tally", this.section).textContent = say("passing", { passed, total });
    find(".done", this.section).hidden = passed < total;
    this.showWhetherEdited();
    const next = results.find(hasFailed) ?? results.find(({ outcome }) => outcome !== "passed");
    for (const row of this.rows) {
      const result = results.find(({ name }) => name === row.dataset.exercise);
      row.dataset.outcome = result?.outcome ?? "";
      find(".outcome", row).textContent = result?.label ?? "";
      find(".verdict", row).replaceChildren(...(result ? this.verdict(result) : []));
      if (!result) continue;
      row.toggleAttribute("open", result === next || Boolean(result.notes?.length));
    }
    const panel = find(".results", this.section);
    const open = this.rows.find((row) => row.dataset.exercise === next?.name);
    const isBelow = open && open.offsetTop + open.offsetHeight > panel.clientHeight;
    panel.scrollTop = isBelow ? open.offsetTop - find(".row", panel).offsetHeight : 0;
    const here = results.filter((result) => hasFailed(result) && result.file === this.topic.name);
    const isCurrent = lastCheck(this.topic.name)?.code === this.editor.text;
    this.editor.markLines(isCurrent ? here.map(({ line }) => line) : []);
  }

  showWhetherEdited() {
    const checked = lastCheck(this.topic.name);
    find(".edited", this.section).hidden = !checked || checked.code === this.editor.text;
  }

  /**
   * What Python said of one exercise, as elements.
   * @param {Result} result
   */
  verdict(result) {
    const { lines, advice, notes = [], printed, all_printed: allPrinted } = result;
    /** @type {HTMLElement[]} */
    const parts = [];
    const findings = lines.map((line) => paragraph(line, /^\d+ \| /.test(line) ? "quote" : ""));
    if (findings.length) parts.push(make("div", { className: "findings" }, ...findings));
    if (advice) parts.push(paragraph(advice, "advice"));
    parts.push(...notes.map((note) => paragraph(note, "note")));
    if (printed) parts.push(paragraph(say("printed"), "muted"), make("pre", {}, printed));
    if (allPrinted && allPrinted.trim() !== printed?.trim()) {
      const summary = make("summary", {}, say("allPrinted"));
      parts.push(make("details", {}, summary, make("pre", { tabIndex: 0 }, allPrinted)));
    }
    const action = this.action(result);
    return action ? [...parts, action] : parts;
  }

  /**
   * A button that leads to the exercise's line or, if the file lacks the exercise, adds it.
   * @param {Result} result
   */
  action({ name, outcome, file, line }) {
    if (line && outcome !== "passed") {
      const onclick = () => goTo(file, line);
      const label = say("goToLine", { line, file: `${file}.py` });
      return make("button", { className: "link", onclick }, label);
    }
    if (outcome !== "unattempted") return null;
    const stub = this.topic.exercises.find((exercise) => exercise.name === name)?.stub;
    const onclick = () => {
      save(this.key, `${this.editor.text.trimEnd()}\n\n\n${stub}\n`);
      this.editor.goToLine(Number.POSITIVE_INFINITY);
      this.check();
    };
    return make("button", { className: "link", onclick }, say("addStub"));
  }

  /** @param {HTMLElement} row */
  offerHints(row) {
    const hints = findAll(".hints li", row);
    if (!hints.length) return;
    const key = `hints:${this.topic.name}.${row.dataset.exercise}`;
    const button = find("[data-do=hint]", row);
    const show = () => {
      for (const [index, hint] of hints.entries()) hint.hidden = index >= load(key, 0);
      button.hidden = load(key, 0) >= hints.length;
    };
    button.onclick = () => {
      const count = Math.min(load(key, 0) + 1, hints.length);
      save(key, count);
      if (button.hidden) hints[count - 1].focus();
      else button.scrollIntoView({ block: "nearest" });
    };
    onChange((changed) => changed === key && show());
    show();
  }
}

/**
 * Put the cursor on a line, which may be in another topic's file that this one imports.
 * @param {string} file
 * @param {number} line
 */
function goTo(file, line) {
  if (shown?.topic.name === file) shown.editor.goToLine(line);
  else if (site.topics.some(({ name }) => name === file)) {
    addEventListener("hashchange", () => shown?.editor.goToLine(line), { once: true });
    location.hash = `#/code/${file}`;
  }
}

onShow((name, section) => {
  const topic = site.topics.find((each) => `code/${each.name}` === name);
  if (topic && !opened.has(name)) opened.set(name, new TopicView(topic, section));
  if (topic) save("topic", topic.name);
  shown = opened.get(name);
});

addEventListener("keydown", (event) => {
  if (shown && (event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key)) {
    event.preventDefault();
    shown.check();
  }
});
