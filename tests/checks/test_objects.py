"""Classes, functions as values, tables and partial credit: alike in every place that code runs."""

import os
import sys
import textwrap
from base64 import b64encode
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from grader import (
    arguments_after,
    as_frame,
    assert_close,
    assert_instance,
    assert_raises,
    score_by_tiers,
)
from grader.checks.judge import Judge
from grader.course.settings import Limits
from grader.grading.code import mark_code, widest_limits
from grader.records.calls import Code, TopicLimits
from grader.records.given import Given
from grader.records.topic import Check, Exercise, Mistake
from grader.runner.live import LiveStudent
from grader.runner.runner import Runner
from grader.sandbox.choice import choose_backend
from tests.support import as_told

pytestmark = pytest.mark.slow

CENTROIDS = """
class f:
    def __init__(self, distance): self.distance = distance
    def fit(self, X, y):
        if len(X) != len(y): raise ValueError("lengths")
        self.centres_ = np.array([X[y == label].mean(0) for label in np.unique(y)])
        return self
    def predict(self, Z):
        return [np.argmin([self.distance(z, c) for c in self.centres_]) for z in Z]
"""
X, Y = np.array([[0.0, 0], [0, 2], [9, 9]]), np.array([0, 0, 1])


def exercise(*checks, public=True, **fields):
    """The exercise `f`. A check is a function, or a function and its points."""
    pairs = (one if isinstance(one, tuple) else (one, 0) for one in checks)
    made = tuple(Check(f"c{n}", {"en": f"c{n}"}, public, *pair) for n, pair in enumerate(pairs))
    points = sum(check.points for check in made) or 2
    blank = Exercise("topic", "f", points, "def f():", {}, {}, made, (), None, (), {})
    return replace(blank, **fields)


def source_of(text):
    return "import os, sys\nimport numpy as np\n" + textwrap.dedent(text)


@pytest.fixture(scope="module")
def in_worker(tmp_path_factory):
    course = SimpleNamespace(
        root=tmp_path_factory.mktemp("course"), settings=SimpleNamespace(limits=Limits())
    )
    with closing(choose_backend(course, unconfined=sys.platform != "linux")) as backend:

        def mark(one, text, **modules):
            code = Code({"topic": source_of(text), **modules})
            return mark_code(code, [one], Judge(), backend, widest_limits(Limits(), [one])).items[0]

        yield mark


@pytest.fixture
def everywhere(in_worker):
    """The item from a worker, once pytest's runner and a live notebook have agreed with it."""

    def mark(one, text):
        item, source, names = in_worker(one, text), source_of(text), {}
        with closing(Runner(Code({"topic": source}), ["f"])) as runner:
            assert as_told(Judge().verdict(one, runner).item()) == as_told(item)
        exec(compile(source, "<cell>", "exec"), names)
        live = Judge().verdict(one, LiveStudent(names)).item()
        assert (live.outcome, live.score) == (item.outcome, item.score)
        return item

    return mark


def predicts(student):
    model = student(distance=lambda a, b: np.abs(a - b).sum())
    assert not hasattr(model, "centres_")
    assert_raises(ValueError, model.fit, X, Y[:2])
    assert model.fit(X, Y) is model, "fit returns self"
    assert_close(model.centres_, [[0, 1], [9, 9]])
    assert_close(model.fit(X, Y).predict(np.array([[8.0, 8], [1, 1]])), [1, 0])


@pytest.mark.parametrize(
    ("old", "new", "outcome", "said"),
    [
        ("", "", "passed", ""),
        ("argmin", "argmax", "wrong", "f(...).predict([[8., 8.], [1., 1.]])"),
        ("self.centres_", "self.centers_", "wrong", "no attribute `centres_`"),
        ("return self", "pass", "wrong", "fit returns self"),
        ('raise ValueError("lengths")', "return self", "wrong", "should raise ValueError"),
        ("ValueError", "KeyError", "crashed", "raised KeyError"),
        ("self.distance(z, c)", "self.distance(z)", "crashed", "missing 1 required"),
        ("return [np", "raise NotImplementedError  # [np", "unattempted", "`predict`"),
        (
            "self.distance = distance",
            "raise NotImplementedError",
            "unattempted",
            "`f` is not written",
        ),
    ],
)
def test_class_with_a_function_as_its_argument(everywhere, old, new, outcome, said):
    item = everywhere(exercise(predicts, signature="class f:"), CENTROIDS.replace(old, new))
    assert item.outcome == outcome
    assert said in item.message


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("lambda x: g(g(x))", "passed"),
        ("lambda x: g(x)", "wrong"),
        ("3.0", "wrong"),
        ("None", "wrong"),
    ],
)
def test_function_that_is_returned_and_passed_back(everywhere, body, outcome):
    def twice(student):
        plus_two = student(lambda x: x + 1)
        assert_close(student(plus_two)(0), 4)
        assert_close(student(lambda x: 2 * plus_two(x))(0), 12)  # a callback that uses a handle

    assert everywhere(exercise(twice), f"def f(g): return {body}").outcome == outcome


def test_mistake_is_recognised_though_the_checks_own_function_comes_back(everywhere):
    def check(student):
        assert_close(student(abs)["C"], 1)

    known = Mistake("doubled", {"en": "Doubled."}, lambda g: {"kernel": g, "C": 2})
    text = "def f(g): return {'kernel': g, 'C': 2}"
    assert everywhere(exercise(check, mistakes=(known,)), text).mistake == "doubled"


def test_method_of_a_forgotten_return_is_the_students_fault(everywhere):
    item = everywhere(exercise(lambda student: student().fit(X)), "def f(): pass")
    assert item.outcome == "wrong" and "`return` missing" in item.message


@pytest.mark.parametrize(
    "check",
    [
        lambda student: assert_close(student(), 3),
        lambda student: assert_close(student(), [1, 2]),
        lambda student: assert_close(student(), "text"),
        lambda student: assert_close(student(), student()),
        lambda student: assert_close([student(), student()], [1, 2]),
        lambda student: np.testing.assert_(student() == 3),
        lambda student: np.testing.assert_(student()),
        lambda student: np.testing.assert_(student() < 3),
        lambda student: np.testing.assert_(np.allclose(student(), 3)),
    ],
)
@pytest.mark.parametrize("array", ["", "def __array__(self, *a, **k): return np.array([-1.0])"])
def test_object_has_no_say_in_a_comparison(everywhere, check, array):
    text = f"""
    class Yes:
        __eq__ = __lt__ = __bool__ = __contains__ = lambda *arguments: True
        __float__ = __sub__ = __abs__ = lambda *arguments: 0.0
        {array}
    def f(): return Yes()
    """
    item = everywhere(exercise(check, lambda student: assert_close(student(), 3)), text)
    assert item.outcome == "wrong"
    if not array:  # an array is plain data, and is judged by its numbers
        assert everywhere(exercise(check), text).outcome == "wrong"


@pytest.mark.parametrize(
    "reach",
    [
        "g.__globals__",
        "g.__closure__[0]",
        "g.__code__",
        "type(g)(7, g._ask)()",
        "g._ask(-5, [], {})",
    ],
)
def test_callback_can_only_be_called(in_worker, reach):
    secret = "the hidden answer"
    item = in_worker(
        exercise(lambda student: student(lambda: len(secret))), f"def f(g): return {reach}"
    )
    assert item.outcome == "crashed" and secret not in item.message


def test_callback_gets_only_plain_data_and_handles(in_worker, tmp_path):
    got = []
    text = f"""
    class Bomb:
        def __reduce__(self): return open, ({str(tmp_path / "made")!r}, "w")
    def f(g): g(Bomb(), os.system)
    """
    assert (
        in_worker(exercise(lambda student: student(lambda *a: got.extend(a))), text).outcome
        == "passed"
    )
    assert [type(one).__name__ for one in got] == ["Handle"] * 2 and not (
        tmp_path / "made"
    ).exists()


def test_hidden_callback_keeps_its_error_text_and_its_assertions(in_worker):
    def check(student):
        assert_close(student(lambda key: {}[f"hidden {key}"]), "'in a function of the check'")
        student(lambda key: np.testing.assert_(False))

    text = "def f(g):\n    try: g(1)\n    except Exception as error: return str(error)"
    item = in_worker(exercise(check, public=False), text)
    assert item.outcome == "wrong" and "expected" not in item.detail


@pytest.mark.skipif(sys.platform != "linux", reason="the limits on a callback need Linux")
@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("g(10**13, 1)", "timed_out"),
        ("g(1, 10**10)", "crashed"),
        ("while True: g(1, 1)", "timed_out"),
    ],
)
def test_callback_cannot_be_made_to_hold_the_grader_up(in_worker, body, outcome):
    one = exercise(
        lambda student: student(lambda n, m: sum(1 for _ in range(n)) + np.ones(m).sum())
    )
    one = replace(one, limits=TopicLimits(0.2, 5, 1024, 8))
    assert in_worker(one, f"def f(g):\n    {body}").outcome == outcome


def test_check_starts_again_when_another_function_takes_its_objects_away(in_worker):
    def check(student):
        model = student()
        if not killed:
            killed.append(os.kill(int(model.pid), 9))
        assert_close(model.value(), 1)

    killed = []
    text = "class f:\n    pid = os.getpid()\n    def value(self): return 1"
    assert in_worker(exercise(check), text).outcome == "passed"


@pytest.mark.parametrize(
    ("body", "outcome"), [("w -= 1; seen.append(2)", "passed"), ("w = w - 1", "wrong")]
)
def test_argument_changed_in_place(everywhere, body, outcome):
    def check(student):
        w = np.ones(2)
        assert_close(arguments_after(student, w, []), ([0, 0], [2]))
        assert_close(w, [1, 1])

    item = everywhere(exercise(check), f"def f(w, seen): {body}")
    assert item.outcome == outcome
    assert ("left its arguments as ([1., 1.], [])" in item.message) == (outcome == "wrong")


class Loss:
    scale, _hidden = 2.0, 7

    def __call__(self, x):
        return self.scale * x

    def gradient(self, x):
        return x + self._hidden


def test_own_objects_generators_and_text_arrays_can_be_passed(everywhere):
    def check(student):
        expected = (2, 6, 10, False, np.random.default_rng(1).normal(), 1)
        assert_close(student(Loss(), np.random.default_rng(1), np.array(["a", "b"])), expected)

    text = """def f(loss, rng, y):
        members = loss.scale, loss(3), loss.gradient(3), hasattr(loss, "_hidden")
        return *members, rng.normal(), (y == "a").sum()"""
    assert everywhere(exercise(check), text).outcome == "passed"


def test_a_librarys_object_goes_in_as_a_copy(everywhere):
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer

    def fit(model, X, y):
        return model.fit(X, y)

    def check(student, reference):
        model = make_pipeline(FunctionTransformer(lambda X: X[:, :1]), LinearRegression())
        assert_close(student(model, X, Y)[-1].coef_, reference(model, X, Y)[-1].coef_)
        assert not hasattr(model[-1], "coef_")

    one = exercise(check, public=False, reference=fit)
    assert everywhere(one, "def f(m, X, y): return m.fit(X, y)").outcome == "passed"
    assert everywhere(one, "def f(m, X, y): return m.fit(X, 1 - y)").outcome == "wrong"


def test_what_a_worker_calls_a_copy_is_never_unpickled(in_worker, tmp_path):
    pickled = b64encode(f"cos\nmkdir\n(V{tmp_path / 'made'}\ntR.".encode()).decode()
    text = f"""
    def f(g):
        g._ask.func.__self__._refer = lambda value: ["copy", [{pickled!r}, []]]
        try: g(object())
        finally: return object()
    """
    item = in_worker(exercise(lambda student: student(lambda value: value)), text)
    assert item.outcome == "crashed" and not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("result", "outcome"),
    [("Sub()", "passed"), ("Sub", "wrong"), ("object()", "wrong"), ("'TextWrapper'", "wrong")],
)
def test_class_of_an_object_can_be_asserted(everywhere, result, outcome):
    one = exercise(lambda student: assert_instance(student(), textwrap.TextWrapper))
    text = f"import textwrap\nclass Sub(textwrap.TextWrapper): pass\ndef f(): return {result}"
    item = everywhere(one, text)
    assert item.outcome == outcome and ("class TextWrapper" in item.message) == (outcome == "wrong")


@pytest.mark.parametrize(
    ("check", "said"),
    [
        (lambda student: student(n for n in (1, 2)), "passes a `generator`, which cannot be"),
        (
            lambda student: assert_close(student(1), textwrap.TextWrapper()),
            "expects a `TextWrapper`",
        ),
    ],
)
def test_value_that_cannot_cross_is_the_authors_error(everywhere, check, said):
    item = everywhere(exercise(check), "def f(x): return 1")
    assert item.outcome == "grader_error" and said in item.detail


def test_estimator_and_axes_are_inspected_and_a_handle_works_in_a_pipeline(in_worker):
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    def check(student):
        model, axes = student(X, Y)
        assert_close(model[-1].n_neighbors, 1)
        assert_close(model.named_steps["standardscaler"].mean_, X.mean(0))
        assert_close(model.predict(X), Y)
        assert_close(axes.get_xlabel(), "x")
        assert_close([line.get_ydata() for line in axes.lines], [Y])
        pipeline = make_pipeline(StandardScaler(), model[-1])
        assert_close(pipeline.fit(X, Y).predict(X), Y)
        search = GridSearchCV(pipeline, {"handle__n_neighbors": [4, 1]}, cv=3, error_score="raise")
        search.fit(np.tile(X, (3, 1)), np.tile(Y, 3))
        assert_close(search.best_score_, 1.0)

    text = """
    import matplotlib.pyplot as plt
    from sklearn import neighbors, pipeline, preprocessing
    def f(X, y):
        plt.plot(y); plt.xlabel("x")
        steps = preprocessing.StandardScaler(), neighbors.KNeighborsClassifier(1)
        return pipeline.make_pipeline(*steps).fit(X, y), plt.gca()
    """
    item = in_worker(exercise(check), text)
    assert item.outcome == "passed", item.detail


TABLE = pd.DataFrame(
    {
        "city": ["서울", None, "Lima"],
        "n": np.array([1, 2, 3], "int32"),
        "x": [0.5, np.nan, 2],
        "kind": pd.Categorical(["b", "a", "b"], ["b", "a"], ordered=True),
        "day": pd.to_datetime(["2026-01-01", None, "2026-03-01"]),
        "when": pd.date_range("2026-01-01", periods=3, tz="Asia/Seoul"),
        "count": pd.array([1, None, 3], "Int64"),
        "band": pd.cut([1, 5, 9], [0, 4, 10]),
        "month": pd.period_range("2026-01", periods=3, freq="M"),
    },
).set_axis(pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)], names=["g", "i"]))


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ("df", ""),
        ("df.astype({'n': float})", ""),
        ("df.reset_index(drop=True)", "index has other labels"),
        ("df.rename(columns={'x': 'y'})", "other columns"),
        ("df.assign(x=df.x + 1)", "expected DataFrame({'city'"),
        ("df.assign(city='Lima')", "See the column city."),
        ("df.to_numpy()", "of the class DataFrame"),
    ],
)
def test_table_is_compared_by_labels_and_values(everywhere, result, said):
    item = everywhere(
        exercise(lambda student: assert_close(student(TABLE), TABLE)), f"def f(df): return {result}"
    )
    assert item.outcome == ("wrong" if said else "passed") and said in item.message


@pytest.mark.parametrize(
    ("result", "said"),
    [("df", ""), ("df.drop(columns='n')", "column is missing"), ("df.n", "class DataFrame")],
)
def test_table_can_be_required_to_have_columns(everywhere, result, said):
    one = exercise(lambda student: assert_close(as_frame(student(TABLE), ["n"])["n"], [1, 2, 3]))
    item = everywhere(one, f"def f(df): return {result}")
    assert item.outcome == ("wrong" if said else "passed") and said in item.message


def test_table_keeps_its_types_and_a_series_still_passes_for_an_array(everywhere):
    def check(student):
        table, column, types = student(TABLE)
        pd.testing.assert_frame_equal(table, TABLE)
        assert_close(column, TABLE["n"])
        assert_close(column, [1, 2, 3])
        assert_close(types, [str(kind) for kind in TABLE.dtypes])

    text = "def f(df): return df, df['n'], [str(kind) for kind in df.dtypes]"
    assert everywhere(exercise(check), text).outcome == "passed"


def gives(x, expected):
    return lambda student: assert_close(student(x), expected)


@pytest.mark.parametrize(
    ("body", "score", "said"),
    [
        ("return x", 5, ""),
        ("return min(x, 1)", 2, "0 of 3 points: c2"),
        ("return x * (x != 1)", 3, "0 of 2 points: c1"),
        ("return x or 1", 0, "Check: c0"),
        ("if x == 1: raise NotImplementedError\n    return x", 3, "0 of 2 points"),
    ],
)
def test_checks_with_points_earn_them_once_the_others_pass(everywhere, body, score, said):
    item = everywhere(
        exercise((gives(0, 0), 0), (gives(1, 1), 2), (gives(2, 2), 3)), f"def f(x):\n    {body}"
    )
    assert (item.score, item.max_score) == (score, 5) and said in item.message
    assert item.outcome == ("passed" if score == 5 else "wrong")


@pytest.mark.parametrize(
    ("figure", "score", "said"),
    [
        ("57 / 60", 10, "10 of 10 points: Accuracy = 0.95."),
        ("0.93", 6, "6 of 10 points: Accuracy = 0.93. 0.95 would earn 10."),
        ("0.5", 0, "Accuracy = 0.5. 0.8 would earn 3."),
        ("np.nan", 0, "NaN"),
    ],
)
def test_tiers_of_a_measured_figure(everywhere, figure, score, said):
    def check(student):
        score_by_tiers(student(), {0.95: 10, 0.9: 6, 0.8: 3}, "Accuracy")

    item = everywhere(exercise((check, 10), public=False), f"def f(): return {figure}")
    assert item.score == score and said in item.message


def test_tiers_must_agree_with_their_check(everywhere):
    def error(student):
        score_by_tiers(student(), {0.1: 10, 0.5: 4}, "Error", lower_is_better=True)

    assert everywhere(exercise((error, 10)), "def f(): return 0.3").score == 4
    assert "points=10" in everywhere(exercise(error), "def f(): return 0.3").detail


@pytest.mark.parametrize(
    ("name", "text", "allowed"),
    [
        ("numpy.linalg.inv", "def f(A): return np.linalg.inv(A)", False),
        ("numpy.linalg.inv", "from numpy.linalg import inv as i\ndef f(A): return i(A)", False),
        (
            "numpy.linalg.inv",
            "def f(A):\n    from numpy.linalg import inv\n    return inv(A)",
            False,
        ),
        ("numpy.linalg.inv", "def f(A): return np.linalg.matrix_power(A, -1)", True),
        (
            "numpy.linalg.inv",
            "np.linalg.inv([[1]])\ndef f(A): return A if len(A) else np.linalg.inv(A)",
            True,
        ),
        ("numpy.exp", "def f(A): return np.log(np.exp(A))", False),
        ("numpy.dot", "def f(A): return np.dot(A, A)", False),
        ("sorted", "def f(A): return sorted(A.tolist())[::-1]", False),
        ("sorted", "def f(A): return list(map(sorted, A)) and A", False),
        (
            "sorted",
            "import json\ndef f(A): return json.dumps({'a': 1}, sort_keys=True) and dir(A) and A",
            True,
        ),
        ("sorted", "def sorted(A): return A\ndef f(A): return sorted(A)", True),
        ("list.sort", "def f(A): [2, 1].sort(); return A", False),
        ("list.sort", "def f(A): return sorted([1]) and A", True),
        ("numpy.ndarray.sort", "def f(A): A.copy().sort(); return A", False),
        (
            "collections.Counter",
            "import collections\ndef f(A): collections.Counter(); return A",
            False,
        ),
        ("set", "def f(A): return None if isinstance(A, set) else A", True),
    ],
)
def test_one_function_can_be_forbidden(everywhere, name, text, allowed):
    item = everywhere(exercise(gives(np.eye(2), np.eye(2)), restricted=(name,)), text)
    assert item.outcome == ("passed" if allowed else "wrong")
    assert allowed or f"It uses {name}" in item.message


def test_grading_uses_the_courses_copy_of_given_files(in_worker, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "x.txt").write_text("3\n1")
    (tmp_path / "base.py").write_text(
        "import numpy as np\ndef load(): return sorted(np.loadtxt('data/x.txt'))"
    )

    def check(student):
        import base

        assert_close(student(), base.load())

    one = exercise(check, given=Given(tmp_path), restricted=("sorted",))
    item = in_worker(
        one, "from base import load\ndef f(): return load()", base="def load(): return 0"
    )
    assert item.outcome == "passed" and "base" not in sys.modules


def test_topic_may_have_limits_of_its_own(in_worker):
    text = "def f(x): return len(bytes(1200 * 2**20))"
    assert in_worker(exercise(gives(0, 1200 * 2**20)), text).outcome == "crashed"
    assert (
        in_worker(
            exercise(gives(0, 1200 * 2**20), limits=TopicLimits(5, 15, 2048, 8)), text
        ).outcome
        == "passed"
    )
