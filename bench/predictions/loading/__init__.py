"""From a sheet to labels and scores."""
