"""Where things are. The street runs along +x, with the right-hand kerb on y = 0 and the road surface on z = 0."""

ROAD_X = (-30.0, 110.0)
ROAD_Y = (0.0, 10.0)
KERB_HEIGHT = 0.15
PAVEMENT_WIDTH = 3.0

# Two breaks in the right-hand kerb, which a parking controller must not take for spaces.
GARAGE_X = (62.0, 66.5)
SIDE_STREET_X = (78.0, 86.0)
SIDE_STREET_Y = (-30.0, 0.0)

# The building lines: the far edges of the pavements.
FRONTS_X = (ROAD_X[0] - PAVEMENT_WIDTH, ROAD_X[1] + PAVEMENT_WIDTH)
FRONTS_Y = (ROAD_Y[0] - PAVEMENT_WIDTH, ROAD_Y[1] + PAVEMENT_WIDTH)
SIDE_FRONTS_X = (SIDE_STREET_X[0] - PAVEMENT_WIDTH, SIDE_STREET_X[1] + PAVEMENT_WIDTH)
SIDE_FRONTS_Y = (SIDE_STREET_Y[0] - PAVEMENT_WIDTH, FRONTS_Y[0])
