"""Which rows belong together, and which of them a model may learn from. Arrays in, positions out."""
