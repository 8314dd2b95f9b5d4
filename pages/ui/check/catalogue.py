"""Each mistake in words, with the wrong code beside the right."""

from dataclasses import dataclass

from linreg import Note


@dataclass(frozen=True)
class Mistake:
    """In the code, {mean} stands for the convention's own np.mean, and {other} for the other's."""

    title: Note
    why: Note
    wrong: str
    right: str


MISTAKES = {
    "swapped_gradients": Mistake(
        Note("The two gradients are swapped"),
        Note("w multiplies x, so it is w's gradient that has the factor x."),
        "dw = {mean}(error)\ndb = {mean}(error * x)",
        "dw = {mean}(error * x)\ndb = {mean}(error)",
    ),
    "sequential_update": Mistake(
        Note("w is updated before b's gradient is computed"),
        Note("Both gradients must come from the same w and b."),
        "w -= alpha * dw(w, b)\nb -= alpha * db(w, b)",
        "w, b = (w - alpha * dw(w, b),\n        b - alpha * db(w, b))",
    ),
    "added_gradient": Mistake(
        Note("The gradient is added"),
        Note(
            "The gradient points uphill. Writing the error as y − ŷ flips its sign in the same way."
        ),
        "w += alpha * dw",
        "w -= alpha * dw",
    ),
    "sum_not_mean": Mistake(
        Note("The gradient is a sum, not a mean"),
        Note("Without the division by m, every step is m times as long."),
        "dw = {mean}(error * x) * m  # np.sum",
        "dw = {mean}(error * x)",
    ),
    "other_convention": Mistake(
        Note("The code uses the other loss convention"),
        Note(
            "Dividing the loss by m instead of 2m doubles each step. Either is fine, if you know."
        ),
        "dw = {other}(error * x)",
        "dw = {mean}(error * x)",
    ),
    "missing_x_factor": Mistake(
        Note("w's gradient lacks the factor x"),
        Note("By the chain rule, each row's error counts in proportion to its x."),
        "dw = {mean}(error)",
        "dw = {mean}(error * x)",
    ),
    "frozen_intercept": Mistake(
        Note("b is never updated"),
        Note("b ends where it started. Check that its new value is stored and returned."),
        "w -= alpha * dw",
        "w -= alpha * dw\nb -= alpha * db",
    ),
    "broadcast_shapes": Mistake(
        Note("A column minus a row"),
        Note(
            "Shapes (m, 1) and (m,) give an m × m table, so every row is fitted to the mean of y."
        ),
        "error = w * x + b - y  # shape (m, m)",
        "error = w * x.ravel() + b - y.ravel()",
    ),
    "standardized_units": Mistake(
        Note("The result is in standardized units"),
        Note("The descent is right, but w and b belong to the scaled x. Convert them back."),
        "print(w, b)",
        "w = w / x_std\nprint(w, b - w * x_mean)",
    ),
}


def code(template: str, convention: str) -> str:
    ours, other = ("2 * np.mean", "np.mean") if convention == "mse" else ("np.mean", "2 * np.mean")
    return template.format(mean=ours, other=other)
