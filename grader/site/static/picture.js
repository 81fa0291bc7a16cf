// A topic's live picture: its sliders, and the requests that keep it up with them.

import { Plot } from "./plot.js";
import { lastCheck } from "./progress.js";
import { ask } from "./python.js";
import { find, make, oneAtATime, paragraph, say, update } from "./site.js";
import { allCode, onChange } from "./store.js";
import { onShow } from "./views.js";

/**
 * @typedef {{name: string, label: string, low: number, start: number, high: number}} Slider
 * @typedef {{caption: string, view: number[], points: number[][], sliders: Slider[]}} Settings
 * @typedef {{layers: import("./plot.js").Layer[], trouble: string[], is_slow?: boolean}} Frame
 */

const STEPS = 100;
const LOGARITHMIC_FROM = 100; // the ratio of a slider's ends
/** @type {Map<HTMLElement, Picture>} By the section that holds it. */
const pictures = new Map();

/** @param {number} value */
const rounded = (value) => Number(Number.isInteger(value) ? value : value.toPrecision(3));

/** A picture that is drawn by the code that was last checked. */
class Picture {
  /**
   * @param {string} topic
   * @param {HTMLElement} place
   */
  constructor(topic, place) {
    this.topic = topic;
    this.place = place;
    // Of the moves that are made while a frame is computed, only the last is drawn.
    this.redraw = oneAtATime(() => this.draw());
    this.isHalted = false; // after an endless loop, until the code is checked again
    /** @type {Record<string, number>} */
    this.values = {};
    /** @type {Settings} */
    const { caption, view, points, sliders } = JSON.parse(place.dataset.live ?? "");
    this.plot = new Plot(view, points, () => this.redraw());
    this.readings = make("dl", { className: "readings" });
    this.trouble = make("div", { className: "trouble", role: "status" });
    place.append(
      make("h2", {}, say("seeIt")),
      paragraph(caption, "muted"),
      this.plot.element,
      ...sliders.map((slider) => this.slider(slider)),
      this.readings,
      this.trouble,
      paragraph(say("howToMove"), "muted"),
    );
    onChange((key) => {
      if (key !== `checked:${topic}`) return;
      this.isHalted = false;
      if (place.offsetParent) this.redraw();
    });
  }

  /** @param {Slider} slider */
  slider({ name, label, low, start, high }) {
    const same = (/** @type {number} */ value) => value;
    const isLogarithmic = low > 0 && high / low >= LOGARITHMIC_FROM;
    const [to, from] = isLogarithmic ? [Math.log, Math.exp] : [same, same];
    const step = (to(high) - to(low)) / STEPS;
    const input = make("input", { type: "range", name, max: `${STEPS}`, ariaLabel: label });
    const shown = make("span", { ariaHidden: "true" });
    const set = (/** @type {number} */ value) => {
      this.values[name] = value;
      input.ariaValueText = `${value}`;
      shown.textContent = `${value}`;
    };
    input.valueAsNumber = (to(start) - to(low)) / step;
    set(start);
    input.oninput = () => {
      set(rounded(from(to(low) + step * input.valueAsNumber)));
      this.redraw();
    };
    return make("label", { className: "slider" }, make("b", {}, label), input, shown);
  }

  async draw() {
    if (this.isHalted) return;
    this.place.dataset.drawing = "";
    const frame = await this.frame();
    this.isHalted = Boolean(frame.is_slow);
    this.show(frame);
    delete this.place.dataset.drawing;
  }

  /** @returns {Promise<Frame>} */
  async frame() {
    const checked = lastCheck(this.topic);
    if (!checked) return { layers: [], trouble: [say("checkFirst")] };
    /** @param {string[]} outcomes */
    const named = (...outcomes) =>
      checked.results.flatMap(({ name, outcome }) =>
        outcomes.includes(outcome) ? `\`${name}\`` : [],
      );
    const wrong = named("wrong", "crashed", "timed_out");
    const doubt = wrong.length ? [say("mayBeWrong", { names: wrong.join(", ") })] : [];
    // A loop that the check had to stop would only keep Python busy again.
    const wasStopped = checked.results.some(({ label }) => label === say("cutShort"));
    if (wasStopped || named("timed_out").length) return { layers: [], trouble: [say("tooSlow")] };
    const code = { ...allCode(), [this.topic]: checked.code };
    try {
      const [topic, points, values] = [this.topic, this.plot.points, this.values];
      const frame = await ask("picture.frame", { topic, code, points, values });
      return { ...frame, trouble: [...doubt, ...frame.trouble] };
    } catch (error) {
      return { layers: [], trouble: [/** @type {Error} */ (error).message], is_slow: true };
    }
  }

  /** @param {Frame} frame */
  show({ layers, trouble }) {
    this.plot.draw(layers);
    this.readings.replaceChildren(
      ...layers.flatMap(({ name, value = 0 }) =>
        name ? make("div", {}, make("dt", {}, name), make("dd", {}, `${rounded(value)}`)) : [],
      ),
    );
    const lines = [...layers.flatMap(({ note }) => note ?? []), ...trouble];
    update(this.trouble, ...lines.map((line) => paragraph(line)));
    this.place.dispatchEvent(new CustomEvent("drawn", { bubbles: true }));
  }
}

onShow((name, section) => {
  if (!section.querySelector("[data-live]")) return;
  const picture =
    pictures.get(section) ?? new Picture(name.split("/")[1], find(".picture", section));
  pictures.set(section, picture);
  picture.redraw();
});
