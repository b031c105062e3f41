"""Practice signers."""
