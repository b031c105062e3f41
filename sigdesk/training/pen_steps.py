"""The modules of this package that train the pen experts, in the order in which they run."""

STEPS = ("pen_classic", "pen_network")
