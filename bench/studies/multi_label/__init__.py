"""Many labels a row: one threshold for all, one each, or each with the others' help?"""
