from grader import number


def draw(rng):
    return {"k": rng.integers(2, 40), "p": rng.integers(1, 25) / 1000}


@number()
def bound(k, p):
    return k * p
