from typing import Any

import numpy as np

from grader import choice, mistake, number

Array = np.ndarray
ROWS = ("row1", "row2", "row3", "row4")
TRAIN, HELD_OUT = 200, 100


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    """Four real fits. The keys are read from their results, and never from their settings."""
    from sklearn.datasets import make_moons
    from sklearn.svm import SVC

    X, y = make_moons(TRAIN + HELD_OUT, noise=0.3, random_state=rng.integers(2**31))
    X = (X - X[:TRAIN].mean(axis=0)) / X[:TRAIN].std(axis=0)
    Cs = [rng.choice(values) for values in ([1, 3], [0.001, 0.003], [1, 10], [0.3, 1])]
    gammas = [rng.choice(values) for values in ([200, 300], [0.5, 3], [0.5, 1], [0.03, 0.1])]
    rows = []
    for C, gamma in zip(Cs, gammas, strict=True):
        model = SVC(C=C, gamma=gamma).fit(X[:TRAIN], y[:TRAIN])
        right = model.predict(X) == y
        rows.append([C, gamma, right[:TRAIN].mean(), right[TRAIN:].mean(), len(model.support_)])
    table = dict(
        zip(("C", "gamma", "train", "valid", "support"), rng.permutation(rows).T, strict=True)
    )
    train, valid = table["train"], table["valid"]
    # Each of the three choices has one clear answer.
    leads = [np.diff(np.sort(merit))[-1] for merit in (train - valid, -train, valid)]
    memorises = train[(train - valid).argmax()] >= 0.98
    return table if memorises and (np.array(leads) > [0.05, 0.1, 0.015]).all() else None


@choice(*ROWS, shuffle=False)
def overfits(train: Array, valid: Array) -> str:
    return ROWS[(train - valid).argmax()]


@choice(*ROWS, shuffle=False)
def underfits(train: Array) -> str:
    return ROWS[train.argmin()]


@number()
def share(train: Array, support: Array) -> float:
    return support[train.argmin()] / TRAIN


@mistake(share)
def of_all_points(share: float) -> float:
    """You divided by all the points. Only training points can be support vectors."""
    return share * TRAIN / (TRAIN + HELD_OUT)


@mistake(share)
def as_a_percentage(share: float) -> float:
    """This is a percentage. Give a fraction between 0 and 1."""
    return 100 * share


@number()
def errors(valid: Array) -> float:
    return HELD_OUT * (1 - valid.max())


@mistake(errors)
def chosen_on_training(train: Array, valid: Array) -> float:
    """This is for the model with the best training accuracy. Choose on the held-out points."""
    return HELD_OUT * (1 - valid[train.argmax()])


@mistake(errors)
def counted_right(errors: float) -> float:
    """This is how many it gets right."""
    return HELD_OUT - errors


def steps(train: Array, valid: Array) -> dict[str, Any]:
    return {"over": (train - valid).argmax(), "under": train.argmin(), "best": valid.argmax()}
