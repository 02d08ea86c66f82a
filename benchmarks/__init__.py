"""Measurements of speed, memory and accuracy. Run one with `python -m benchmarks.NAME`."""
