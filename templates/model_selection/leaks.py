from typing import Any

import numpy as np

from grader import choices

LEAKY = ("scale_then_split", "scale_then_folds", "choose_on_test", "retry_after_test")
SOUND = ("pipeline_in_folds", "transform_test", "refit_on_training", "widen_the_grid")


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"folds": rng.choice([3, 4, 5, 10])}


@choices(*LEAKY, *SOUND, show=5)
def leaky() -> tuple[str, ...]:
    return LEAKY
