"""A village for people to walk in. An object whose name starts with `@` is a place: its outline seen from above."""
