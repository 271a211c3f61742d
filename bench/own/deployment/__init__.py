"""A lab's model at work: `train` makes it, `model.joblib` keeps it, and `predict` applies it to a file."""
