"""A small picture, ready to paste."""

from PIL import Image


class Sprite:
    """It holds Pillow's core images alone: their wrappers take longer to ask than to paste."""

    __slots__ = ("height", "outline", "pixels", "width")

    def __init__(self, image: Image.Image, outline: Image.Image | None = None) -> None:
        """Only what lies within `outline` is pasted."""
        self.width, self.height = image.size
        self.pixels = image.im
        self.outline = outline.im if outline else None
