"""Work on whole lists: mapping terms, matrices and clusters, vectors, and change between two corpora."""
