"""The largest jobs that the product takes on."""

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_CLASSES = 30
MAX_MEMBERS = 2_000
MAX_MODEL_BYTES = 4_000_000_000

# Nearest neighbours set every row against every other: (up to this many features, the most training rows).
MAX_NEIGHBOUR_ROWS = ((2, 20_000), (20, 7_500), (200, 2_500), (MAX_COLUMNS, 1_000))
# Where no split lowers the error, the first of equals parts one row from the rest, all the way down.
MAX_ERROR_CRITERION_ROWS = 5_000
MAX_ERROR_CRITERION_DEPTH = 100

# Members rejected in a row before a run gives up.
MAX_ATTEMPTS = 50

# Squared errors of targets beyond this, or all within its reciprocal, cannot be stored.
MAX_TARGET = 1e100
