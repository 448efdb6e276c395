"""Meshes, and the shapes that they are built from. Knows nothing of file formats."""
