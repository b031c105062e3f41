"""Enrolling and verifying customers at a counter. See docs/counter.md."""
