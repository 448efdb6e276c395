"""Parked cars and robots. All face +x and stand on z = 0; loose wheels are centred on the origin."""
