"""The mathematics: values, expressions, and the regions of a diagram."""
