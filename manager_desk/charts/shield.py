"""The shield of a club that has given no crest, for the window and for paper."""

SIDE = 48  # it is drawn on a square of this size, measured from the top left, and scaled
APEX = (24, 2)
CURVES = (  # clockwise from the apex: two control points and the end of each cubic Bézier curve
    (30, 5.3, 36.3, 7, 43, 7),
    (44, 28, 39, 39, 24, 46),
    (9, 39, 4, 28, 5, 7),
    (11.7, 7, 18, 5.3, 24, 2),
)
LETTERS_CENTRE = 22.5  # from the top


def letter_size(initials: str) -> int:
    return 16 if len(initials) < 3 else 13
