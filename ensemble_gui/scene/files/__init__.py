"""Reading, saving and exporting, as jobs that a worker or the command line can run."""
