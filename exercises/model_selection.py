"""Choosing C and gamma without fooling yourself

An SVM with the RBF kernel exp(-gamma·‖x - z‖²) has two dials. C is the charge on hinge losses,
and gamma is how fast a point's influence fades. Set too low, either one underfits: the model
does badly even on its training data. Set too high, they overfit: it does well only there.

Distances depend on units, so the features are standardised first. The scaler is part of the
model: it learns from the rows that the SVM is fitted to, and from no others. Letting it, or
the choice of C and gamma, see held-out rows is a leak, and the score is then no longer honest.

So the test set is used once, at the end. To choose, use cross-validation: cut the training set
into folds, hold out each in turn, and average. Each round is a small train and test split.

Use scikit-learn here, and import what you need:

    sklearn.preprocessing: StandardScaler       sklearn.svm: SVC
    sklearn.pipeline: make_pipeline             sklearn.datasets: make_moons
    sklearn.model_selection: train_test_split, cross_val_score, GridSearchCV

Each row of X is one point. Labels are 0 and 1, as in scikit-learn's data sets, and a positive
score predicts 1. An accuracy is a fraction from 0 to 1. SVC's default `tol` is good enough.

Check your work:  pytest exercises/model_selection.py
"""

import numpy as np


def scale_like_training(X_train: np.ndarray, X_test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both sets, standardised by the training set's mean and standard deviation of each feature.

    The variance divides by the number of rows, as StandardScaler's does. No feature is constant.
    X_train has shape (m, n) and X_test (k, n). Returns (train, test), with the same shapes.

    Example: X_train = [[1, 10], [3, 50]], X_test = [[4, 20], [2, 90]] gives
    train = [[-1, -1], [1, 1]] and test = [[2, -0.5], [0, 3]].
    The means are 2 and 30, and the standard deviations are 1 and 20.
    """
    raise NotImplementedError


def scaled_svc_scores(
    X_train: np.ndarray, y_train: np.ndarray, X_test: np.ndarray, C: float, gamma: float | str
) -> np.ndarray:
    """Fit a scaler and an RBF SVC to the training set, and give each test row its score f(x).

    A pipeline joins the two into one model. gamma is a number or "scale".
    Returns shape (k,). The scores need only be right to about 0.02.

    Example: X_train = [[100], [300]], y_train = [0, 1], X_test = [[300], [200], [150]], C = 10,
    gamma = 0.5 gives [1, 0, -0.645]: on an edge, on the boundary, and inside the margin.
    """
    raise NotImplementedError


def moons_table(
    settings: list[tuple[str, float, float | str]], n_samples: int, seed: int
) -> np.ndarray:
    """A table that shows under- and overfitting, on two noisy half-moons.

    Make the data with make_moons(n_samples, noise=0.25, random_state=seed), and split it with
    train_test_split(X, y, test_size=0.3, random_state=seed). For each (kernel, C, gamma) in
    settings, fit a scaler and an SVC to the training part.

    Returns shape (len(settings), 3). A row holds the training accuracy, the test accuracy and
    the number of support vectors. That number may be off by 2, as solvers differ.

    Example: n_samples = 300 and seed = 0 give these rows. Of the 210 training points, nearly
    all are support vectors both in the model that overfits and in the one that underfits most.

        ("linear", 1, "scale")     0.829   0.856    76     (0.833 with a tighter tol)
        ("rbf", 1, "scale")        0.952   0.956    66
        ("rbf", 1, 0.1)            0.848   0.844    86
        ("rbf", 1, 100)            0.990   0.944   202
        ("rbf", 100, "scale")      0.962   0.978    34
        ("rbf", 0.01, "scale")     0.538   0.411   194
    """
    raise NotImplementedError


def cv_accuracy_grid(
    X: np.ndarray, y: np.ndarray, Cs: np.ndarray, gammas: np.ndarray, folds: int
) -> np.ndarray:
    """The cross-validated accuracy of a scaler and an RBF SVC, for every pair of C and gamma.

    Use the folds that `cv=folds` gives in scikit-learn: stratified, and not shuffled.
    In each round the scaler, too, must not see the fold that is held out.
    Returns shape (len(Cs), len(gammas)): entry [i, j] is the mean for Cs[i] and gammas[j].

    Example: X, y = make_moons(24, noise=0.3, random_state=7), Cs = [1, 100],
    gammas = [0.1, 1, 10], folds = 3 gives [[0.667, 0.708, 0.75], [0.625, 0.833, 0.75]].
    """
    raise NotImplementedError


def tune_and_test(
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    y_test: np.ndarray,
    Cs: np.ndarray,
    gammas: np.ndarray,
    folds: int,
) -> tuple[float, float, float]:
    """The whole procedure: choose C and gamma, fit the final model, and test it once.

    Choose the pair with the best cross-validated accuracy on the training set, with folds as in
    cv_accuracy_grid; there is no tie. Fit a scaler and an RBF SVC with that pair to the whole
    training set. GridSearchCV can do both. Returns (C, gamma, accuracy on the test set).

    Example: X, y = make_moons(44, noise=0.3, random_state=152), with the first 24 rows for
    training and the rest for testing, Cs = [1, 100], gammas = [0.1, 2], folds = 3 gives
    (100, 2, 0.8). Another pair scores 0.85 on the test set, but choosing it would be a leak.
    """
    raise NotImplementedError
