"""Digests of code, of declared values and of data files, which tell when a result must be made again."""
