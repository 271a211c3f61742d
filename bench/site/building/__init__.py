"""Handing the rendered site to a generator, and putting what that builds in place."""
