"""`make bench`. docs/benchmark.md has the method and the current figures."""
