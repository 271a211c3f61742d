"""How much it takes for a column to look like something."""

FEWEST_ROWS = 20
"""In fewer, any pattern may be chance."""
MOST_MODELS = 20
