"""The page of a pupil or a spectator: a third face on the pupil's presenter."""
