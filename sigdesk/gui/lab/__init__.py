"""The Lab page: evaluations, and two exercises for a class."""
