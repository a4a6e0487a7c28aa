"""What is built on the pipeline. Each folder has its SQL in `sql/features/`, under its own name.

`binding` is shared: it finds the items of existing rules in baskets, for `rescore`, `contrast`,
`recommend`, `holding` and `evaluate`.
"""
