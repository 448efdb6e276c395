"""A town street with a kerb to park against, a garage entrance and a corner."""
