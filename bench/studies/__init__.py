"""Our studies. Each folder with an experiment.py is one, and no study imports another."""
