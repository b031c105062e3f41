"""The counter's two surfaces: the customer's and the clerk's."""
