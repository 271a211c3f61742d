"""Special functions and small solvers in NumPy alone, since the check page's Python has no SciPy."""
