"""The labs, each of which tests one claim of the theory."""
