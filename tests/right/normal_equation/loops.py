def fit_normal_equation(X, y):
    """Gauss-Jordan elimination on the normal equation."""
    rows = [[1.0, *row, target] for row, target in zip(X, y, strict=True)]
    size = len(rows[0]) - 1
    system = [[sum(r[i] * r[j] for r in rows) for j in range(size + 1)] for i in range(size)]
    for i in range(size):
        pivot = [entry / system[i][i] for entry in system[i]]
        system = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in system]
        system[i] = pivot
    return [row[-1] for row in system]


def predict_linear(X, theta):
    predictions = []
    for row in X:
        total = theta[0]
        for j, x in enumerate(row):
            total += theta[j + 1] * x
        predictions.append(total)
    return predictions
