"""The crossing, and the `looks` of objects in other scenarios.

A part that is the look of a box or cylinder has its origin at that shape's centre, and has the size that the scenario
gives the shape. So change both together.
"""
