"""What is built on the pipeline. Each folder has its SQL in `sql/features/`, under its own name."""
