from typing import Any

import numpy as np

from grader import choice

# In tenths. The slack is 1 - y·f, so the boundary is at 1 and the other class's edge at 2.
SLACKS = {
    "safe": range(1),
    "intruding": range(1, 10),
    "on_boundary": range(10, 11),
    "crossed": range(11, 20),
    "beyond": range(21, 36),
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    tenths = rng.choice(SLACKS[rng.choice(list(SLACKS))])
    return {"slack": tenths / 10, "y": rng.choice([-1, 1])}


@choice(*SLACKS, shuffle=False)
def place(slack: float) -> str:
    return next(name for name, tenths in SLACKS.items() if round(10 * slack) in tenths)
