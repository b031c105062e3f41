"""From the experts' scores to one score, a likelihood ratio and a decision."""
