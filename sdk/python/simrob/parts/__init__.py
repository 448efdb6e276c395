"""The parts that C++ controllers can link: `grid`, `filter` and `planner`. They need NumPy.

    from simrob.parts import planner
"""
