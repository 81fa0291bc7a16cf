// A plane with points that can be moved, and the layers that Python computed for them.

import { make, say } from "./site.js";

/**
 * @typedef {{scores?: number[][], rings?: number[][], labels?: string[], name?: string,
 *   value?: number, note?: string}} Layer
 */

const WIDTH = 400; // of the drawing's own units
const INSET = 8; // a point stays this far inside the frame
const KEY_STEP = 5;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHADES = { negative: [234, 128, 20], positive: [59, 130, 246] };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

/** The plane. One point is selected, and the arrow keys move it. */
export class Plot {
  /**
   * @param {number[]} view Left, right, bottom and top.
   * @param {number[][]} points Each is x1, x2 and its class. They are changed in place.
   * @param {() => void} onMove
   */
  constructor([left, right, bottom, top], points, onMove) {
    this.points = points;
    this.onMove = onMove;
    this.corner = [left, top];
    this.scale = WIDTH / (right - left);
    this.height = (top - bottom) * this.scale;
    this.selected = 0;
    this.canvas = make("canvas");
    this.layers = shape("g");
    this.marks = points.map(([, , label], index) => this.mark(label, index));
    this.position = make("span", { className: "unseen", ariaLive: "polite" });
    const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${this.height}`, "aria-hidden": "true" });
    svg.append(this.layers, ...this.marks);
    const properties = { className: "plot", tabIndex: 0, role: "application" };
    this.element = make("div", properties, this.canvas, svg, this.position);
    this.element.ariaLabel = say("howToMove");
    this.element.onkeydown = (event) => this.onKey(event);
    this.placeMarks();
  }

  /**
   * @param {number} label
   * @param {number} index
   */
  mark(label, index) {
    const mark = shape("g", { class: `point ${label > 0 ? "positive" : "negative"}` });
    const square = { x: -5, y: -5, width: 10, height: 10, rx: 1.5 };
    const body = label > 0 ? shape("circle", { r: 5.5 }) : shape("rect", square);
    mark.append(shape("circle", { r: 17, class: "grip" }), body);
    // A touch on a point drags it, and a touch anywhere else scrolls the page.
    mark.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    mark.onpointerdown = ({ pointerId }) => {
      mark.setPointerCapture(pointerId);
      this.selected = index;
      this.placeMarks();
    };
    mark.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (!mark.hasPointerCapture(pointerId)) return;
      const { x, y, width } = this.element.getBoundingClientRect();
      this.moveTo(((clientX - x) * WIDTH) / width, ((clientY - y) * WIDTH) / width);
    };
    return mark;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const count = this.points.length;
    if (event.key in ARROWS) {
      const [[x, y], [dx, dy]] = [this.onScreen(this.points[this.selected]), ARROWS[event.key]];
      this.moveTo(x + dx * KEY_STEP, y + dy * KEY_STEP);
    } else if (event.key === " ") {
      this.selected = (this.selected + (event.shiftKey ? count - 1 : 1)) % count;
      this.placeMarks();
    } else return;
    event.preventDefault();
    const [x1, x2, label] = this.points[this.selected];
    const at = `(${x1.toFixed(2)}, ${x2.toFixed(2)})`;
    this.position.textContent = say("point", { number: this.selected + 1, label, at });
  }

  /** @param {number[]} point */
  onScreen([x1, x2]) {
    return [(x1 - this.corner[0]) * this.scale, (this.corner[1] - x2) * this.scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    const point = this.points[this.selected];
    point[0] = this.corner[0] + Math.min(Math.max(x, INSET), WIDTH - INSET) / this.scale;
    point[1] = this.corner[1] - Math.min(Math.max(y, INSET), this.height - INSET) / this.scale;
    this.placeMarks();
    this.onMove();
  }

  placeMarks() {
    for (const [index, mark] of this.marks.entries()) {
      mark.setAttribute("transform", `translate(${this.onScreen(this.points[index])})`);
      mark.classList.toggle("selected", index === this.selected);
    }
  }

  /** @param {Layer[]} layers */
  draw(layers) {
    const scores = layers.find((layer) => layer.scores)?.scores;
    this.shade(scores ?? [[0]]);
    const lines = scores ? Object.entries({ negative: -1, positive: 1, boundary: 0 }) : [];
    const rings = layers.flatMap((layer) => layer.rings ?? []).map((at) => this.onScreen(at));
    const labels = layers.find((layer) => layer.labels)?.labels ?? [];
    this.layers.replaceChildren(
      ...lines.map(([kind, level]) => {
        return shape("path", { class: kind, d: contour(scores ?? [], level, this.height) });
      }),
      ...rings.map(([cx, cy]) => shape("circle", { class: "ring", cx, cy, r: 10.5 })),
      ...labels.map((text, index) => {
        const [x, y] = this.onScreen(this.points[index]);
        return shape(
          "text",
          { x: Math.min(Math.max(x, 16), WIDTH - 16), y: y < 30 ? y + 25 : y - 15 },
          text,
        );
      }),
    );
  }

  /**
   * Colour each side, more strongly beyond the margin. The browser smooths the few pixels.
   * @param {number[][]} scores
   */
  shade(scores) {
    const [width, height] = [scores[0].length, scores.length];
    const pixels = scores.flat().flatMap((score) => {
      const colour = score > 0 ? SHADES.positive : SHADES.negative;
      return [...colour, 48 * Math.min(Math.abs(score), 1) ** 2];
    });
    Object.assign(this.canvas, { width, height });
    const image = new ImageData(new Uint8ClampedArray(pixels), width, height);
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}

/**
 * The path along which the scores equal `level`: in each cell, between the sides that it crosses.
 * @param {number[][]} scores
 * @param {number} level
 * @param {number} height
 */
function contour(scores, level, height) {
  const [dx, dy] = [WIDTH / (scores[0].length - 1), height / (scores.length - 1)];
  let path = "";
  for (let row = 0; row + 1 < scores.length; row++) {
    for (let column = 0; column + 1 < scores[0].length; column++) {
      const rows = [row, row, row + 1, row + 1, row];
      const columns = [column, column + 1, column + 1, column, column];
      let crossings = 0;
      for (let i = 0; i < 4; i++) {
        const [from, to] = [scores[rows[i]][columns[i]], scores[rows[i + 1]][columns[i + 1]]];
        if (from < level === to < level) continue;
        const share = (level - from) / (to - from);
        const x = dx * (columns[i] + share * (columns[i + 1] - columns[i]));
        const y = dy * (rows[i] + share * (rows[i + 1] - rows[i]));
        path += `${crossings++ % 2 ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`;
      }
    }
  }
  return path;
}
