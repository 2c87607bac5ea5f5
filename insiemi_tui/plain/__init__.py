"""Line mode: the whole game as appended text and typed commands."""
