"""The check of two classes: one threshold, or two with a band for review between them."""
