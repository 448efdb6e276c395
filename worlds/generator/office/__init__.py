"""One furnished office floor."""
