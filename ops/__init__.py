"""The production stack as local processes, and the experiments that are run on it."""
