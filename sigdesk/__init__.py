"""Tells whether a handwritten signature is the signer's own, and shows why."""
