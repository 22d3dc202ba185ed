"""The largest jobs that the product takes on."""

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_CLASSES = 30
MAX_MEMBERS = 2_000
MAX_MODEL_BYTES = 4_000_000_000

# Members rejected in a row before a run gives up.
MAX_ATTEMPTS = 50

# Squared errors of targets beyond this, or all within its reciprocal, cannot be stored.
MAX_TARGET = 1e100
