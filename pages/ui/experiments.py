"""Try this: runs on the step/bonus data that each show one thing."""

from dataclasses import dataclass

from linreg import Note
from linreg.descent import Settings


@dataclass(frozen=True)
class Experiment:
    title: Note
    settings: Settings
    lesson: Note


EXPERIMENTS = {
    "tutorial": Experiment(
        Note("The tutorial's run"),
        Settings(alpha=1e-4, iterations=500, w=2, b=1),
        Note(
            "The tutorial that this data comes from printed 2.40x + 36.96 for these settings, "
            "because its code swaps the two gradients and updates w before it computes b's step. "
            "Correct code gives the line "
            "shown here. “Check my code” finds both mistakes."
        ),
    ),
    "borrowed": Experiment(
        Note("Another tutorial's α"),
        Settings(alpha=1e-3, iterations=1_000, convention="mse"),
        Note(
            "α = 0.001 suits the data of another well-known tutorial, and diverges here. A safe "
            "rate depends on the size of x, and dividing by m instead of 2m doubles every step."
        ),
    ),
    "small": Experiment(
        Note("α too small"),
        Settings(alpha=1e-3, iterations=300, standardize=True),
        Note(
            "Every step goes the right way, but covers only 0.1% of the distance that is left. "
            "Drag the learning rate up and watch the loss curve bend."
        ),
    ),
    "past": Experiment(
        Note("Just past the limit"),
        Settings(alpha=7.6e-4, iterations=30, w=2, b=1),
        Note(
            "Each step jumps across the valley and lands 3% further out. Lower α to 0.00073, and "
            "the same zigzag closes in instead."
        ),
    ),
    "flat": Experiment(
        Note("Flat, but not done"),
        Settings(alpha=3e-4, iterations=300, b=-90),
        Note(
            "The loss drops for two steps and then looks finished. But the run has only reached "
            "the floor of the valley, and b creeps along it. Never judge a run by a flat loss."
        ),
    ),
    "scaled": Experiment(
        Note("The same, standardized"),
        Settings(alpha=0.1, iterations=300, b=-90, standardize=True),
        Note(
            "The same start and length as the flat run. Once x has mean 0 and spread 1, descent "
            "sees a round bowl, which Compare draws. One rate then suits both w and b, and the "
            "path is straight."
        ),
    ),
    "noisy": Experiment(
        Note("Noisy mini-batches"),
        Settings(alpha=0.2, iterations=200, standardize=True, batch_size=5),
        Note(
            "Each step sees only 5 rows, so it is cheap but aims a little wrong. The run gets "
            "close quickly and then wanders, until you let the rate decay."
        ),
    ),
}
