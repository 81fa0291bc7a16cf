from grader import mistake

from .solution import Ridge


@mistake("Ridge")
class NoPenalty(Ridge):
    """The penalty is left out."""

    def fit(self, X, y):
        super().fit(X, y, 0)
