"""The desktop app. `pages.py` lists its pages, and `workspace.py` holds what they share."""
