"""Several models' predictions for the same rows: is one of them better?"""
