"""Run a learner's code in this process: type for it, bound it, record it."""
