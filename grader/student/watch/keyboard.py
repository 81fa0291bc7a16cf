"""Single key presses, without Enter."""

import codecs
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

# The same keys with the Korean input method on.
_HANGUL = {"ㅗ": "h", "ㅜ": "n", "ㅂ": "q"}


@contextmanager
def listening(on_key: Callable[[str], None]) -> Iterator[None]:
    """Call `on_key` from a background thread for each key that is pressed."""

    def listen() -> None:
        with suppress(OSError):
            for key in _keys():
                on_key(_HANGUL.get(key, key.lower()))

    with _unbuffered():
        threading.Thread(target=listen, daemon=True).start()
        yield


def _keys() -> Iterator[str]:
    if sys.platform == "win32" and os.isatty(0):
        import msvcrt

        while True:
            yield msvcrt.getwch().replace("\x03", "q")  # Ctrl-C comes as a key there
    # Not through `sys.stdin`, whose lock this thread would still hold when Python ends.
    for text in codecs.iterdecode(iter(lambda: os.read(0, 64), b""), "utf-8", "ignore"):
        yield from text


@contextmanager
def _unbuffered() -> Iterator[None]:
    if sys.platform != "win32" and os.isatty(0):
        import termios
        import tty

        settings = termios.tcgetattr(0)
        tty.setcbreak(0)
        try:
            yield
        finally:
            termios.tcsetattr(0, termios.TCSADRAIN, settings)
    else:
        yield
