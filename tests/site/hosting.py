"""A plain static host, and a learner who uses a site in the real browser."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support import ROOT

RUNTIME = ROOT / ".pyodide"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_arguments):
        pass


@contextmanager
def serve(folder):
    """Serve a folder with no special headers, and give its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class Learner:
    """One tab. Requests to any other host are refused, and kept in `outside`."""

    def __init__(self, context, address):
        self.page, self.outside, self.errors = context.new_page(), [], []
        context.route(lambda url: not url.startswith("http://127.0.0.1:"), self._refuse)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.set_default_timeout(180_000)  # Python starts slowly on a busy machine
        self.page.goto(address)

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def find(self, selector):
        """What matches in the view that is shown."""
        return self.page.locator(".view:not([hidden])").locator(selector)

    def open(self, view):
        self.page.evaluate("view => { location.hash = '#/' + view }", view)
        self.page.wait_for_selector(f'[data-view="{view}"]')

    def write(self, text):
        """Replace the text in the editor, as by pasting."""
        self.find(".cm-content").focus()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def check(self):
        """Check by key, and return the outcome of each exercise."""
        self.page.keyboard.press("Control+Enter")
        return self.outcomes()

    def outcomes(self):
        self.page.wait_for_selector("[data-checking]", state="detached")
        return self.find(".exercise").evaluate_all(
            "rows => Object.fromEntries(rows.map(r => [r.dataset.exercise, r.dataset.outcome]))"
        )

    def told(self, exercise):
        """The paragraphs of an exercise's verdict, with code between backticks."""
        return self.find(f'[data-exercise="{exercise}"] .verdict p:not(.muted)').evaluate_all(
            "all => all.map(p => [...p.childNodes].map("
            "n => n.tagName ? `\\`${n.textContent}\\`` : n.textContent).join(''))"
        )

    def download(self, button):
        """Press a button, and return the file that the browser saves."""
        with self.page.expect_download() as started:
            self.page.click(button)
        return started.value
