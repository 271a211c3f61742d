"""The check of many labels a row, each of which gets a threshold."""
