"""What follows from the closed sets alone, in the local workspace. No basket is read."""
