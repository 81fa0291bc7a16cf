"""scipy's distributions, float32, a derivative by differences, and a general minimiser."""

import numpy as np
from scipy import optimize, special, stats


def natural_parameter(mean, family):
    link = {"gaussian": np.copy, "bernoulli": special.logit, "poisson": np.log}[family]
    return link(mean.astype(np.float32)).reshape(-1, 1)


def mean_from_natural(eta, family):
    return {"gaussian": np.copy, "bernoulli": special.expit, "poisson": np.exp}[family](eta)


def log_partition(eta, family):
    eta = eta.astype(np.float32)
    return {"gaussian": eta * eta / 2, "bernoulli": np.log1p(np.exp(eta)), "poisson": np.exp(eta)}[
        family
    ]


def _log_probability(y, eta, family):
    law = {
        "gaussian": stats.norm.logpdf,
        "bernoulli": stats.bernoulli.logpmf,
        "poisson": stats.poisson.logpmf,
    }
    return law[family](y, mean_from_natural(eta, family))


def family_probability(y, eta, family):
    return np.exp(_log_probability(y, eta, family)).astype(np.float32)


def glm_newton_step(X, y, theta, family):
    below, mean, above = (mean_from_natural(X @ theta + h, family) for h in (-1e-5, 0, 1e-5))
    root = np.sqrt((above - below) / 2e-5)
    X *= root[:, None]
    return theta + np.linalg.lstsq(X, (y - mean) / root)[0]


def fit_glm(X, y, family):
    def cost_and_gradient(theta):
        eta = X @ theta
        a = {"gaussian": eta**2 / 2, "bernoulli": np.logaddexp(0, eta), "poisson": np.exp(eta)}[
            family
        ]
        return np.sum(a - y * eta), (mean_from_natural(eta, family) - y) @ X

    return optimize.minimize(cost_and_gradient, np.zeros(X.shape[1]), jac=True).x.round(3)
