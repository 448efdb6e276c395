"""Pictures for materials, drawn in code. A texture is painted only when its file is written."""
