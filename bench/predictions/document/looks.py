"""How a report's curves are drawn."""

from itertools import cycle, islice

from bench.predictions.loading.evidence import MOST_MODELS
from bench.presentation.palette import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, SKY, VERMILION, Look

LOOKS = {
    "curve": Look(INK),
    "chosen": Look(ORANGE),
    "baseline": Look(GREY, "s", (4, 2)),
    "guessing": Look(GREY, dash=(1, 2)),
    "nothing": Look(PURPLE, dash=(1, 2)),
    "precision": Look(PURPLE, dash=(4, 2)),
    "recall": Look(GREEN, dash=(6, 1.5, 1.5, 1.5)),
    "f1": Look(INK),
}
# As SVG paths from the marker's centre.
MARKERS = {
    "o": "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "s": "m-4-4h8v8h-8z",
    "^": "m0-5.5l5.5 10h-11z",
    "D": "m0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z",
    "v": "m0 5.5l5.5-10h-11z",
}
_COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, INK)
_DASHES = ((), (4, 1.5), (1.5, 1.5), (6, 1.5, 1.5, 1.5))
MODEL_LOOKS = tuple(islice(map(Look, cycle(_COLOURS), cycle(MARKERS), cycle(_DASHES)), MOST_MODELS))
