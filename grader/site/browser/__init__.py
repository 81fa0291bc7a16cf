"""The Python that runs in the browser, under Pyodide, beside a handout's kit.

A page asks for `module.function` of this package. The function is given the `Session` and the
page's arguments by name, and returns what JSON can hold. `static/python.js` is the other end.
"""
