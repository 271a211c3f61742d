"""Which rows belong together, and which of them a model may learn from. Arrays in, positions out.

together.py, near_copies.py   which rows are one case
order.py                      an order of rows that only their contents decide
stratified.py, by_time.py     parts at random, or in the order of time
folds.py                      from those, the folds of a lab and of `ThresholdClassifier`
"""
