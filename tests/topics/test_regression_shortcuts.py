"""Code for the regression topics that is right on ordinary inputs, and only on those."""

import numpy as np
import pytest
from scipy.special import expit

from grader.authoring.verify.code import judges
from grader.checks.trial import TrustedFunction
from tests.topics.keys import COURSE, reference

newton, glm = reference("newton"), reference("glm")


def outcomes(topic, name, function):
    (exercise,) = [e for e in COURSE.topic(topic).exercises if e.name == name]
    return {judge.verdict(exercise, TrustedFunction(function)).outcome for judge in judges(5)}


def switching_at(limit):
    return lambda y, z: np.where(-y * z > limit, -y * z, np.log1p(np.exp(-y * z)))


def guarded_by(eps):
    return lambda y, p: -np.log(np.maximum(np.where(y == 1, p, 1 - p), eps))


def only_downhill(X, y, theta, rate, steps):
    for _ in range(steps):
        new = theta - rate * X.T @ (X @ theta - y)
        if np.linalg.norm(X @ new - y) > np.linalg.norm(X @ theta - y):
            break
        theta = new
    return theta


def centred_softmax(scores, limit=np.inf):
    powers = np.exp((scores - scores.mean(axis=1, keepdims=True)).clip(-limit, limit))
    return powers / powers.sum(axis=1, keepdims=True)


def damped(theta, gradient, hessian):
    return newton.newton_update(theta, gradient, hessian + 1e-8 * np.eye(len(theta)))


def damped_step(X, y, theta):
    return damped(theta, newton.logistic_gradient(X, y, theta), newton.logistic_hessian(X, theta))


def clipped_hessian(X, theta):
    p = expit(X @ theta).clip(0.001, 0.999)
    return X.T * (p * (1 - p)) @ X


def watching_the_intercept(X, y, max_steps, tolerance):
    theta, steps, moved = np.zeros(X.shape[1]), 0, np.inf
    while steps < max_steps and moved >= tolerance:
        new = newton.logistic_newton_step(X, y, theta)
        theta, steps, moved = new, steps + 1, abs(new[0] - theta[0])
    return theta, steps


@pytest.mark.slow
@pytest.mark.parametrize(
    ("topic", "name", "function"),
    [
        ("losses", "logistic_loss", switching_at(5)),
        ("losses", "logistic_loss", switching_at(800)),
        ("losses", "cross_entropy", guarded_by(1e-3)),
        ("gradient_descent", "batch_descent", only_downhill),
        ("logistic", "logistic_labels", lambda X, theta, t: expit(X @ theta).round(2) >= t),
        ("logistic", "softmax", lambda scores: centred_softmax(scores, 500)),
        ("logistic", "softmax_probabilities", lambda X, Theta: centred_softmax(X @ Theta.T)),
        ("newton", "newton_update", damped),
        ("newton", "logistic_newton_step", damped_step),
        ("newton", "logistic_hessian", clipped_hessian),
        ("newton", "fit_logistic", watching_the_intercept),
        ("glm", "mean_from_natural", lambda eta, f: glm.mean_from_natural(eta.clip(-10, 10), f)),
    ],
)
def test_a_shortcut_that_changes_the_answer_fails(topic, name, function):
    assert outcomes(topic, name, function) == {"wrong"}


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("logistic_loss", switching_at(10)),
        ("logistic_loss", switching_at(709)),
        ("cross_entropy", guarded_by(1e-6)),
        ("cross_entropy", lambda y, p: -np.log(np.where(y == 1, p, 1 - p) + 1e-6)),
    ],
)
def test_a_harmless_shortcut_passes(name, function):
    assert outcomes("losses", name, function) == {"passed"}
