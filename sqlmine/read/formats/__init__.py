"""From the bytes of a file, or a frame, to rows and columns: a module for each format."""
