"""Training with any loss."""

import numpy as np


def gradient_of(loss, h=1e-5):
    """A function that gives the gradient of `loss` at w, by central differences."""
    return lambda w: np.array([loss(w + d) - loss(w - d) for d in h * np.eye(len(w))]) / (2 * h)


def momentum_step(w, dw, config):
    """Update w and config["velocity"] in place."""
    config.setdefault("velocity", np.zeros_like(w))
    ### BEGIN SOLUTION
    config["velocity"] = 0.9 * config["velocity"] - config["rate"] * dw
    w += config["velocity"]
    ### END SOLUTION
