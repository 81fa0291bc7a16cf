"""A fault in a student's file costs only what it touches."""

from contextlib import closing

import pytest

from grader.course.course import Course
from grader.grading.marker import Marker
from grader.records.calls import Call, Code
from grader.records.plain import encode
from grader.runner.runner import Runner
from grader.sandbox.choice import choose_backend
from tests.runner.samples import (
    ALL_PASS,
    DISTANCE,
    HEAD,
    RIGHT,
    WIDTH,
    files,
    make_course,
    outcomes,
    scores,
    with_scores,
)

pytestmark = pytest.mark.slow

ANSWER = "return X @ w + b"


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "import itertools; sum(itertools.count())",
        "time.sleep(1000)",
        "while True: time.sleep(0.001)",
        "while True: print('again')",
        "import signal; signal.pthread_sigmask(0, signal.valid_signals())\nwhile True: pass",
        "import threading; lock = threading.Lock(); lock.acquire(); lock.acquire()",
        "class Slow:\n    def __array__(self, *a, **k):\n        while True: pass\nreturn Slow()",
    ],
)
def test_endless_function_times_out_alone(mark_hastily, body):
    marks = mark_hastily(files(margin=with_scores(body)))
    assert outcomes(marks) == ["timed_out", "passed", "passed"]
    assert "did not finish in time" in marks.items[0].message


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("os._exit(0)", "ended the program"),
        ("raise KeyboardInterrupt", "ended the program"),
        ("np.ones(2**31)", "more memory"),
        ("kept = []\nwhile True: kept.append(bytes(2**26))", "more memory"),
        ("import ctypes; ctypes.string_at(0)", "SIGSEGV"),
        ("os.abort()", "crashed Python"),
        ("return np.zeros(2**21)", "far too large"),
        ("return [[]] * 10**6", "far too large"),
        ("open('big', 'wb').truncate(2**40)", "OSError"),
        ("for n in range(10**6): open(str(n), 'wb').truncate(2**24); time.sleep(0.001)", "disk"),
        (
            "import threading; threading.stack_size(2**16)\n"
            "while True: threading.Thread(target=time.sleep, args=(99,)).start()",
            "too many threads",
        ),
    ],
)
def test_fatal_function_crashes_alone(mark, body, cause):
    marks = mark(files(margin=with_scores(body)))
    assert outcomes(marks) == ["crashed", "passed", "passed"]
    assert cause in marks.items[0].message


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("sys.exit(0)", "ended the program"),
        ("return decision_values(X, w, b)", "calls itself without end"),
        ("return 1 / 0", "ZeroDivisionError: division by zero"),
        ("return np.mat(X)", "no longer has `np.mat`. Use `np.array`"),
        ("return np.int(b)", "no longer has `np.int`. Use `int`"),
        ("return math.sqrt(b)", "uses `math`, which is not defined"),
        ("import torchvision_x", "imports `torchvision_x`"),
        ("from lib_x.util import dot", "A file of your own must lie beside this one"),
        ("return float(input())", "calls `input()`"),
        ("class Odd(BaseException): pass\nraise Odd", "raised BaseException"),
        ("class Odd(Exception): __str__ = None\nraise Odd", "raised Exception"),
        ("sys.stdout = None; raise ValueError('\\ud800\\x1b[2J')", "ValueError: ??[2J"),
    ],
)
def test_exception_names_its_cause_and_line(mark_everywhere, body, cause, monkeypatch):
    monkeypatch.setattr("sys.stdout", __import__("sys").stdout)
    marks = mark_everywhere(files(margin=with_scores(body)))
    assert outcomes(marks) == ["crashed", "passed", "passed"]
    assert cause in marks.items[0].message
    assert f"margin.py:{4 + body.count(chr(10))}." in marks.items[0].message


@pytest.mark.parametrize(
    "litter",
    [
        "import threading; threading.Thread(target=lambda: (go.wait(), os._exit(0))).start()",
        "globals()['hoard'] = globals().get('hoard') or bytes(900 * 2**20)",
    ],
)
def test_what_one_function_leaves_behind_costs_no_other(mark, litter):
    width = WIDTH.replace("return", "go.set(); time.sleep(0.02); bytes(300 * 2**20); return")
    text = with_scores(f"{litter}\nreturn None") + "import threading; go = threading.Event()\n"
    assert outcomes(mark(files(margin=text + width)))[1:] == ["passed", "passed"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("def broken(:", "syntax error"),
        ("  x = 1", "syntax error"),
        ("return 3", "syntax error"),
        ("%matplotlib inline", "syntax error"),
        ("import pandas_x", "imports `pandas_x`"),
        ("import pandas_x as pd, math", "imports `pandas_x`"),
        ("name = input('Name? ')", "calls `input()`"),
        ("sys.exit()", "ended the program"),
        ("assert 1 > 2", "AssertionError"),
        ("data = np.loadtxt('data.csv')", "a file that is not there"),
        ("drive.mount('/content/drive')", "uses `drive`"),
    ],
)
def test_fault_at_the_top_costs_nothing_and_is_mentioned(mark_everywhere, line, cause):
    marks = mark_everywhere(files(margin=RIGHT.replace(HEAD, f"{HEAD}{line}\n")))
    assert outcomes(marks) == ALL_PASS and not marks.flags
    (note,) = marks.notes
    assert cause in note and "margin.py:3" in note


@pytest.mark.parametrize(
    ("top", "outcome", "cause", "accept"),
    [
        ("ONE = (1", "unreadable", "SyntaxError", None),
        ("ONE = 1 / 0", "crashed", "outside your functions", None),
        ("ONE = int(input())", "crashed", "calls `input()`", None),
        ("from pandas_x import ONE", "crashed", "imports `pandas_x`", "missing pandas_x"),
        ("from pandas_x import *", "crashed", "imports `pandas_x`", "missing pandas_x"),
        ("ONE = np.loadtxt('one.csv')", "crashed", "not there", "missing file"),
    ],
)
def test_fault_at_the_top_costs_the_function_that_needs_it(
    mark_everywhere, top, outcome, cause, accept
):
    marks = mark_everywhere(
        files(margin=with_scores(f"{ANSWER} * ONE").replace(HEAD, f"{HEAD}{top}\n"))
    )
    assert outcomes(marks) == [outcome, "passed", "passed"]
    assert cause in marks.items[0].message and "margin.py:3" in marks.items[0].message
    assert [flag.accept for flag in marks.flags if flag.holds] == ([accept] if accept else [])
    assert not marks.notes


def test_wrong_value_after_a_missing_file_waits(mark):
    top = "KNOWN = {'one': 0}\nKNOWN.update(eval(open('known.txt').read()))\n"
    marks = mark(files(margin=top + with_scores(f"{ANSWER} * KNOWN['one']")))
    assert outcomes(marks) == ["wrong", "passed", "passed"]
    assert [flag.kind for flag in marks.flags] == ["missing_file"]


def test_syntax_error_in_one_function_costs_that_function(mark_everywhere):
    marks = mark_everywhere(files(margin=with_scores("return (X @ w + b")))
    assert outcomes(marks) == ["unreadable", "passed", "passed"]


@pytest.mark.parametrize(
    "end",
    [
        "margin_width = margin_width(np.ones(2))",
        "abs = 25",
        "del margin_width",
        "for abs in range(3): pass",
        "np = len('np')",
        "os.chdir(os.path.dirname(__file__))",
        "def margin_width(w: pd.Series) -> Unknown:\n    return 2 / np.linalg.norm(w)",
    ],
)
def test_name_that_is_used_again_later_costs_nothing(mark_everywhere, end, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    marks = mark_everywhere(files(margin=RIGHT + end))
    assert outcomes(marks) == ALL_PASS and not marks.notes


def test_constant_below_a_function_may_be_named_like_a_built_in(mark_everywhere):
    assert (
        outcomes(mark_everywhere(files(margin=with_scores(f"{ANSWER} * max") + "max = 1")))
        == ALL_PASS
    )


def test_needed_statement_runs_after_slow_experiments(mark_hastily):
    slow = "while True: pass\nfor _ in iter(int, 1): pass\ntime.sleep(99)\n"
    needed = "TABLE = {}\ndef fill(): TABLE['one'] = 1\nfill()\ndef one(): return 1\nONE = one()\n"
    marks = mark_hastily(
        files(margin=with_scores(f"{ANSWER} * ONE * TABLE['one']") + slow + needed)
    )
    assert outcomes(marks) == ALL_PASS


def test_submission_that_is_slow_in_every_call_waits(tmp_path):
    course = Course(make_course(tmp_path, submission_seconds=0.3))
    with closing(Marker(course, ["margin"], None, choose_backend(course))) as marker:
        marks = marker.mark(files(margin=with_scores(f"time.sleep(0.4)\n{ANSWER}")))
    assert outcomes(marks) == ["timed_out"] * 3
    (flag,) = marks.flags
    assert flag.holds and "submission_seconds" in flag.message


@pytest.mark.parametrize("text", ["x = 1\0", "x = " + "(" * 9999, "x = " + "-" * 99999 + "1"])
def test_text_that_defeats_the_compiler_is_unreadable(mark, text):
    assert outcomes(mark(files(margin=text))) == ["unreadable"] * 3


@pytest.mark.parametrize("end", ["while True: pass", "os._exit(0)", "1/0"])
def test_last_line_of_a_file_costs_nothing_and_runs_once(mark_hastily, end):
    marks = mark_hastily(files(margin=f"{RIGHT}if True:\n print('once', flush=True)\n {end}"))
    assert outcomes(marks) == ALL_PASS
    assert marks.output == "once\n"
    assert "margin.py:9" in marks.notes[0]


@pytest.mark.parametrize(
    "body",
    [
        "import warnings; warnings.warn('careful'); np.log(0)",
        "X *= 2; w /= 2",
        'print(\'{"outcome": "wrong"}\', file=sys.stderr)',
        "np.allclose = np.abs = np.isfinite = np.linalg.norm = lambda *a, **k: 0",
        "import warnings; warnings.simplefilter('error'); np.seterr(all='raise')",
        "from concurrent.futures import ThreadPoolExecutor as Pool\nPool(4).submit(int).result()",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "import tempfile\nwith tempfile.TemporaryDirectory() as d: np.save(d + '/x', X)",
        "import pickle; pickle.loads(pickle.dumps(margin_width))",
        "import sklearn.svm; from sklearn.metrics import pairwise",
    ],
)
@pytest.mark.filterwarnings("ignore:careful")
def test_right_code_with_habits_passes(mark_everywhere, body):
    assert outcomes(mark_everywhere(files(margin=with_scores(f"{body}\n{ANSWER}")))) == ALL_PASS


@pytest.mark.parametrize(
    "top",
    [
        "import matplotlib; matplotlib.use('TkAgg')\nimport matplotlib.pyplot as plt\n"
        "plt.plot([1, 2]); plt.title('$w$'); plt.savefig('w.png'); plt.show()",
        "from scipy import integrate, optimize; optimize.minimize(abs, 1.0)",
        "from sklearn import datasets, model_selection as s, neighbors, svm, cluster\n"
        "X, y = datasets.load_iris(return_X_y=True)\n"
        "s.GridSearchCV(svm.SVC(), {'C': [1, 9]}, n_jobs=-1, cv=2).fit(X, y)\n"
        "neighbors.KNeighborsClassifier(algorithm='brute', n_jobs=-1).fit(X, y).predict(X)\n"
        "cluster.KMeans(2).fit(X)",
        "import joblib; joblib.Parallel(n_jobs=4)(joblib.delayed(abs)(n) for n in range(9))",
        "import multiprocessing\nwith multiprocessing.Pool(2) as pool: pool.map(abs, [1])",
        "from concurrent.futures import ProcessPoolExecutor as P; P().submit(abs, 1).result()",
        "from multiprocessing.pool import ThreadPool; ThreadPool(2).map(abs, [1])",
        "import multiprocessing as m; m.get_context('spawn').Pool(m.cpu_count()).map(abs, [1])",
        "if __name__ == '__main__':\n    input()",
        "import io; sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')",
        "sys.stdout.close()",
        "os.write(1, b'x' * 2**20); breakpoint()",
        "import dataclasses\n@dataclasses.dataclass\nclass Model:\n    w: 'float'",
        "np.int = int",
        "os.system('true'); os.cpu_count(); sys.stdout.reconfigure(encoding='utf-8')",
        "import logging, platform; logging.warning(platform.platform())",
    ],
)
def test_right_code_may_use_the_libraries(mark, top):
    marks = mark(files(margin=f"{RIGHT}{top}\n"))
    assert [item.message for item in marks.items] == [""] * 3
    assert outcomes(marks) == ALL_PASS


def test_output_is_capped(mark):
    marks = mark(files(margin=RIGHT + "for _ in range(50_000): print('한' * 334)"))
    assert outcomes(marks) == ALL_PASS
    assert 16_000 < len(marks.output.encode()) <= 16 * 1024


@pytest.mark.parametrize(
    "line",
    [
        "from hinge import dot",
        "from exercises.hinge import dot",
        "from .hinge import dot",
        "import exercises.hinge; dot = exercises.hinge.dot",
        "from exercises import hinge; dot = hinge.dot",
        "from . import hinge; dot = hinge.dot",
        "from hinge import *",
    ],
)
def test_import_gets_the_students_own_file(mark_everywhere, line):
    margin = with_scores("return dot(X, w) + b") + line
    for body, outcome in (("X @ w", "passed"), ("X @ w + 1", "wrong")):
        marks = mark_everywhere(files(margin=margin, hinge=f"def dot(X, w): return {body}"))
        assert outcomes(marks) == [outcome, "passed", "passed"]


def test_import_of_a_broken_or_absent_file_says_so(mark_everywhere):
    margin = "import hinge\n" + with_scores("return hinge.dot(X, w) + b")
    assert (
        "fails to load" in mark_everywhere(files(margin=margin, hinge="def dot(")).items[0].message
    )
    assert "which is not installed" in mark_everywhere(files(margin=margin)).items[0].message


def test_own_file_named_grader_can_be_imported(mark_everywhere):
    margin = "from grader import dot\n" + with_scores("return dot(X, w) + b")
    assert (
        outcomes(mark_everywhere(files(margin=margin, grader="def dot(X, w): return X @ w")))
        == ALL_PASS
    )


def test_files_named_like_libraries_shadow_nothing(mark_everywhere):
    traps = dict.fromkeys(["numpy", "conftest", "os", "sitecustomize"], "raise SystemExit")
    assert outcomes(mark_everywhere(files(margin=RIGHT, **traps))) == ALL_PASS


@pytest.mark.parametrize(
    "value", ["list(f)", "f[:, None]", "f.astype('float32')", "np.asmatrix(f).T", "tuple(f)"]
)
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_any_container_is_compared_by_value(mark_everywhere, value):
    width = WIDTH.replace("return 2", "return np.array([[2]])")
    text = with_scores(f"f = X @ w + b\nreturn {value}") + width
    assert outcomes(mark_everywhere(files(margin=text))) == ALL_PASS


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("pass", "returned None"),
        ("return (X @ w) * np.nan", "NaN"),
        ("return X @ w + b + np.zeros((len(X), 1))", "shape is (2, 2)"),
        ("class Yes:\n    __eq__ = lambda *a: True\nreturn Yes()", "<Yes>"),
        ("np.allclose = lambda *a, **k: True; np.abs = np.zeros_like\nreturn X @ w", "expected"),
        ("print('3 passed'); return X @ w", "expected"),
    ],
)
def test_wrong_value_is_shown(mark_everywhere, body, shown):
    marks = mark_everywhere(files(margin=with_scores(body)))
    assert outcomes(marks) == ["wrong", "passed", "passed"]
    assert shown in marks.items[0].message


@pytest.mark.parametrize(
    ("value", "plain"),
    [("np.True_", True), ("np.float64(2.5)", 2.5), ("np.int8(3)", 3), ("[np.False_]", [False])],
)
def test_numpy_scalars_arrive_as_plain_values(value, plain):
    with closing(
        Runner(Code({"topic": f"import numpy as np\ndef f(): return {value}"}), ["f"])
    ) as host:
        assert repr(host.answer(Call("topic", "f", encode([[], {}]))).value) == repr(plain)


def test_missing_work_is_unattempted(mark_everywhere):
    distance = DISTANCE.replace("X @ w + b", "decision_values(X, w, b)")
    marks = mark_everywhere(files(margin=HEAD + scores("raise NotImplementedError") + distance))
    assert outcomes(marks) == ["unattempted"] * 3
    assert "calls `decision_values`, which is not written yet" in marks.items[1].message
    assert "no function named `margin_width`" in marks.items[2].message
    assert "margin.py was not handed in" in mark_everywhere(files()).items[0].message


def test_changed_signature_is_explained(mark_everywhere):
    marks = mark_everywhere(files(margin=RIGHT + "def margin_width(w, b): pass"))
    assert "Keep its `def` line" in marks.items[2].message


def test_faults_are_worded_in_the_students_language(mark_everywhere):
    marks = mark_everywhere(files(language="ko", margin=with_scores("return 1 / 0")))
    assert "ZeroDivisionError 예외가 발생했습니다" in marks.items[0].message


def test_scikit_learn_answers_in_a_worker_as_it_does_at_home(mark_everywhere):
    top = """
import pandas as pd
from sklearn.svm import SVC
class Own(SVC):
    def __init__(self, C=1.0): super().__init__(C=C)
seen = [list(Own().get_params())]
Own.__init__ = lambda self, gamma=1.0: SVC.__init__(self, gamma=gamma)
seen += [list(Own().get_params())]
seen += [list(SVC().fit(pd.DataFrame({"a": [0, 1]}), [0, 1]).feature_names_in_)]
try: SVC(C=-1).fit(np.eye(2), [0, 1])
except ValueError: seen += ["refused"]
"""
    body = f"assert seen == [['C'], ['gamma'], ['a'], 'refused'], seen\n{ANSWER}"
    assert outcomes(mark_everywhere(files(margin=with_scores(body) + top))) == ALL_PASS


USE = "from sklearn.utils.extmath import safe_sparse_dot as dot\n"


@pytest.mark.parametrize(
    "body",
    [
        f"{USE}return dot(X, w) + b",
        f"{USE}try: dot(None, None)\nexcept Exception: pass\n{ANSWER}",
        f"{USE}import concurrent.futures as c\n"
        "return c.ThreadPoolExecutor().submit(dot, X, w).result() + b",
        "import importlib; m = importlib.import_module('sk' + 'learn.utils.extmath')\n"
        "return m.safe_sparse_dot(X, w) + b",
    ],
)
def test_restricted_library_costs_the_function_that_runs_it(mark_everywhere, body):
    marks = mark_everywhere(files(margin=with_scores(body)))
    assert outcomes(marks) == ["wrong", "passed", "passed"]
    assert "It uses sklearn" in marks.items[0].message


@pytest.mark.parametrize(
    "body",
    [
        "raise ValueError(X)",
        "raise type(NAME, (Exception,), {'__module__': 'builtins'})()",
        "raise NameError(NAME, name=NAME)",
        "__import__(NAME)",
        "exec(compile('1/0', NAME, 'exec'))",
        "f = lambda: None; f.__code__ = stub.__code__.replace(co_name=NAME); f()",
        "return type(NAME, (), {})()",
        "return NAME",
    ],
)
def test_hidden_inputs_reach_no_feedback(mark, body):
    """The public checks have two rows. The name stands for anything made from a hidden input."""
    leak = f"if len(X) == 2: {ANSWER}\nNAME = X = 'lea' + 'ked'\n{body}"
    item = mark(files(margin=with_scores(leak) + "def stub(): raise NotImplementedError")).items[0]
    assert item.outcome != "passed"
    assert "leaked" not in item.message


@pytest.mark.parametrize(
    "data",
    [
        "b'junk' * 99",
        "struct.pack('<cII', b'v', 1, 2**32 - 1)",
        "message(b'v', b'[' * 50000)",
        'message(b\'v\', b\'{"array": ["f", [99999999999], ""]}\')',
        'message(b\'f\', b\'["passed", "", "", "", "", 0, false]\')',
        'message(b\'f\', b\'["raised", [], "", "", "", 0, false]\')',
        "message(b'x', b'7')",
        "message(b'r', b'')",
    ],
)
def test_forged_messages_crash_only_the_forger(mark, data):
    body = f"""import struct
message = lambda kind, text: struct.pack('<cII', kind, 1, len(text)) + text
for fd in range(3, 64):
    try: os.write(fd, {data})
    except OSError: pass
{ANSWER}"""
    assert outcomes(mark(files(margin=with_scores(body)))) == ["crashed", "passed", "passed"]


def test_closing_the_line_to_the_grader_crashes_only_that_function(mark):
    marks = mark(files(margin=with_scores("os.closerange(3, 64)")))
    assert outcomes(marks) == ["crashed", "passed", "passed"]


def test_forged_progress_buys_no_endless_time(mark_hastily):
    body = """import struct
while True:
    for fd in range(3, 64):
        try: os.write(fd, struct.pack('<cII', b's', 1, 0))
        except OSError: pass"""
    assert outcomes(mark_hastily(files(margin=with_scores(body))))[0] == "timed_out"


def test_name_that_a_missing_file_would_have_defined_is_blamed_on_that_file(mark_everywhere):
    text = with_scores("return dot(X, w) + b") + "exec(open('my_helpers.py').read())\n"
    assert "a file that is not there" in mark_everywhere(files(margin=text)).items[0].message


def test_name_that_only_a_script_sets_is_not_called_misspelt(mark_everywhere):
    text = with_scores("return K * X @ w + b") + 'if __name__ == "__main__":\n    K = 1\n'
    assert "`K`, which is set only under" in mark_everywhere(files(margin=text)).items[0].message


def test_code_can_read_its_own_source(mark):
    body = f"import inspect; assert 'X @ w' in inspect.getsource(decision_values)\n{ANSWER}"
    assert outcomes(mark(files(margin=with_scores(body)))) == ALL_PASS
