// Python, off the page's thread. `python.js` describes the messages.

const SIGALRM = 14;
const TICK_MS = 100;

/** @type {any} */
let pyodide;
/** @type {any} A `Session` of `browser/session.py`. */
let session;

/** @param {{runtime: string, language: string}} settings */
async function start({ runtime, language }) {
  const engine = fetched("python.json").then((response) => response.json());
  const handout = fetched(`${language}.zip`).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  pyodide = await loadPyodide({
    indexURL: runtime,
    packages: ["numpy"],
    /** @type {(files: any, folders: {sitePackages: string}) => Promise<void>} */
    async fsInit(files, { sitePackages }) {
      for (const [path, text] of Object.entries(await engine)) {
        files.mkdirTree(`/engine/${path.replace(/[^/]*$/, "")}`);
        files.writeFile(`/engine/${path}`, text);
      }
      files.writeFile(`${sitePackages}/engine.pth`, "/engine"); // which puts it on sys.path
    },
  });
  pyodide.unpackArchive(await handout, "zip", { extractDir: "/handout" });
  const report = (/** @type {string} */ json) => postMessage({ progress: JSON.parse(json) });
  session = pyodide.pyimport("grader.site.browser.session").Session("/handout", language, report);
  pyodide.setInterruptBuffer(alarm());
  setInterval(() => postMessage({}), 500);
}

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/**
 * Running Python keeps reading a signal's number from its interrupt buffer. This one is a timer.
 * A real buffer would have to be shared with the page, which needs headers that few hosts send.
 */
function alarm() {
  let due = 0;
  return {
    get 0() {
      if (performance.now() < due) return 0;
      due = performance.now() + TICK_MS;
      postMessage({});
      return SIGALRM;
    },
    set 0(_cleared) {},
  };
}

/** @param {{command: string, args: object}} request */
async function answer({ command, args }) {
  /** @type {string[]} */
  const tried = [];
  for (;;) {
    const reply = JSON.parse(session.answer(command, JSON.stringify(args), JSON.stringify(tried)));
    if (!reply.fetch) return reply;
    postMessage({ state: "fetching", packages: reply.fetch.join(", ") });
    for (const name of reply.fetch) {
      tried.push(name);
      // If this fails, so does the import on the next run, and Python says what that means.
      await pyodide.loadPackage(name).catch(console.warn);
    }
    postMessage({ state: "ready" });
  }
}

self.onmessage = async ({ data }) => {
  try {
    if (data.start) await start(data.start);
    postMessage(data.start ? { state: "ready" } : await answer(data));
  } catch (error) {
    console.error(error);
    if (data.start) postMessage({ state: "failed" });
    // After a crash every property of `pyodide` throws, so the error is known by its name.
    else if (error instanceof Error && error.name === "PythonError") {
      postMessage({ error: String(error).trim().split("\n").at(-1), isUnexpected: true });
    } else postMessage({ crash: true });
  }
};
