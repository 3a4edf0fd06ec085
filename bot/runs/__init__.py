"""A lab run's recipe: what is stored, how it is typed and worded, and its code snippets."""
