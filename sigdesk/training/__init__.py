"""Everything that produces a file in resources/."""
