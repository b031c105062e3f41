"""Getting a signature in: from a file, the clipboard or a pen."""
