"""The Signers page."""
