"""The public functions. Those that take baskets first are the methods of `Baskets`."""
