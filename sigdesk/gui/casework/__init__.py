"""The Cases page: items, tools, results and the report."""
