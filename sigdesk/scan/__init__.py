"""Experts for signatures on paper."""
