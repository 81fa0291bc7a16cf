// The page's end of Python, which runs in `worker.js`.
//
// To the worker:   {start}, once; then {command, args}, one at a time.
// From the worker: {state} while it starts or fetches packages; {progress} during a command;
//                  {result}, {error} or {crash} to end one; and {} as a sign of life.

import { find, say, site } from "./site.js";

/** Why a request has no result: its `message` is for the learner. */
export class PythonError extends Error {
  /**
   * @param {"refused" | "failed" | "timeout" | "killed" | "stopped" | "broke"} kind
   * @param {string} message
   */
  constructor(kind, message = say(kind)) {
    super(message);
    this.kind = kind;
  }
}

/**
 * @typedef {{command: string, args: object, onProgress: (progress: any) => void,
 *   resolve: (result: any) => void, reject: (error: PythonError) => void}} Request
 * @type {Request[]} Once Python is ready, the first of these is running.
 */
const queue = [];
/** @type {Worker | undefined} */
let worker;
let isReady = false;
let silentSeconds = 0;

/**
 * Run a function of `grader/site/browser/`, after those that were asked for earlier.
 * @param {string} command Such as "code.check".
 * @param {object} args
 * @param {(progress: any) => void} onProgress Is given what the function passes to `report`.
 * @returns {Promise<any>} Its result, or a PythonError.
 */
export function ask(command, args = {}, onProgress = () => {}) {
  return new Promise((resolve, reject) => {
    queue.push({ command, args, onProgress, resolve, reject });
    if (!worker) start();
    else if (queue.length === 1) runFirst();
  });
}

/**
 * End the running request, whatever it is doing, and start a new Python for those that wait.
 * @param {"timeout" | "killed" | "stopped"} why
 */
export function stop(why = "stopped") {
  worker?.terminate();
  queue.shift()?.reject(new PythonError(why));
  start();
}

function start() {
  isReady = false;
  showState("starting");
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker = started;
  started.onerror = (event) => {
    event.preventDefault();
    if (started !== worker) return;
    if (isReady) stop("killed");
    else fail();
  };
  started.onmessage = ({ data }) => started === worker && receive(data);
  const runtime = new URL(site.runtime, location.href).href;
  started.postMessage({ start: { runtime, language: site.language } });
}

/** @param {Record<string, any>} message */
function receive(message) {
  silentSeconds = 0;
  if (message.state === "failed") fail();
  else if (message.state) {
    showState(message.state, message.packages);
    if (!isReady) {
      isReady = true;
      runFirst();
    }
  } else if ("progress" in message) queue[0].onProgress(message.progress);
  else if ("crash" in message) stop("killed");
  else if ("result" in message || "error" in message) {
    const request = queue.shift();
    runFirst();
    if ("result" in message) request?.resolve(message.result);
    else if (message.isUnexpected) {
      request?.reject(new PythonError("broke", `${say("broke")}\n${message.error}`));
    } else request?.reject(new PythonError("refused", message.error));
  }
}

function runFirst() {
  if (isReady && queue.length) {
    worker?.postMessage({ command: queue[0].command, args: queue[0].args });
  }
}

/** Give up until the next request, which tries again. */
function fail() {
  worker?.terminate();
  worker = undefined;
  showState("failed");
  for (const request of queue.splice(0)) request.reject(new PythonError("failed"));
}

/** @param {string} state */
function showState(state, packages = "") {
  const status = find("#python");
  status.dataset.state = state;
  status.textContent = state === "failed" ? "" : say(state, { packages });
  find("#no-python").hidden = state !== "failed";
}

// Python stops its own loops. A worker falls silent only inside C, where it cannot be interrupted.
// Seconds are counted, not read from the clock, so that a sleeping laptop ends nothing.
setInterval(() => {
  silentSeconds = isReady && queue.length ? silentSeconds + 1 : 0;
  if (silentSeconds > site.wallSeconds + 1) stop("timeout");
}, 1000);
start();
