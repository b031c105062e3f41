"""What users store."""
