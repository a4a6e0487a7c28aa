"""Rules from itemsets, in the local workspace."""
