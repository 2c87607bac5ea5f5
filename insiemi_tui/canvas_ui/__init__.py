"""The screens drawn on a canvas, kept until the Textual ones replace them."""
