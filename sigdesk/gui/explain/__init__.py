"""Pictures of what the experts saw.

A picture is a function from a verdict and the user's choices to a `Figure`, which is plain data:
panels of marks. So a worker can compose it, a test can read it, and one painter serves the screen,
PNG and SVG. pyqtgraph is not used here, as importing it takes longer than a change of tab may.
"""
