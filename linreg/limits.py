"""The largest inputs that are accepted. Anything past them is refused at once."""

COLUMNS = 2_000
CELLS = 50_000_000
TERMS = 500
LEVELS = 100
DEGREE = 10
ITERATIONS = 10_000_000
# Terms and targets stay within 1e±140, so that their squares fit in floating point.
EXPONENT = 140
# Multiplications in a run whose steps must be taken one by one: about 2 million steps at most.
WORK = 10_000_000_000
