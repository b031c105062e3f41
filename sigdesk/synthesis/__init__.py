"""Synthetic signatures from a motor model, for the demo, the lessons and the tests."""

from sigdesk.synthesis.practice import PracticeSigner, practice_signer, write_corpus

__all__ = ["PracticeSigner", "practice_signer", "write_corpus"]
