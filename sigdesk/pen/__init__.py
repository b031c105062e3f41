"""Experts for signatures recorded by a pen."""
