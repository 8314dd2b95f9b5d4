"""Linear regression by gradient descent, judged against the exact fit."""
