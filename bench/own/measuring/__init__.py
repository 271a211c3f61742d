"""A lab's fits, and what it records of them: counts and metrics that single out no row."""
