class LinearModel:
    def __init__(self):
        self.theta = None

    def error(self, X, y):
        return ((self.predict(X) - y) ** 2).mean()
