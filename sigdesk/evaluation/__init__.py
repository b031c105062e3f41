"""Corpora, protocols and metrics."""
