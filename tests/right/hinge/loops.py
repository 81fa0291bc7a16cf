def hinge_loss(y, scores):
    losses = []
    for label, score in zip(y, scores, strict=True):
        losses.append(0 if label * score >= 1 else 1 - label * score)
    return losses


def soft_margin_objective(X, y, w, b, C):
    scores = [sum(x * weight for x, weight in zip(row, w, strict=True)) + b for row in X]
    return sum(weight**2 for weight in w) / 2 + C * sum(hinge_loss(y, scores))
