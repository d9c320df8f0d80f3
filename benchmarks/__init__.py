"""Times what users touch. `python -m benchmarks --help` lists the parts; docs/performance.md holds the results."""
