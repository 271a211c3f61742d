import re
import warnings

import numpy as np
import pytest
from matplotlib.figure import Figure

from bench.presentation.svg import draw_own


def test_any_script_is_kept_as_text_and_japanese_also_beside_a_formula():
    def make():
        figure = Figure()
        figure.add_subplot(title=r"日本語 $\alpha$", xlabel="한국")
        return figure

    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        text = re.sub("<.*?>", "", draw_own(make, "a").panels)
    assert "日本語α" in text
    assert "한국" in text


def test_faint_points_stay_visible_and_a_large_image_fills_its_axes():
    def make():
        figure = Figure(figsize=(2, 2), layout="none")
        axes = figure.add_axes((0, 0, 1, 1))
        axes.imshow(np.eye(1000), interpolation="none")
        axes.scatter([1], [1], alpha=0.005, linewidths=0)
        return figure

    svg = draw_own(make, "a").panels
    assert re.findall(r"fill-opacity: ([\d.]+)", svg) == ["0.005"]
    assert 1000 * float(re.search(r"matrix\(([\d.]+)", svg)[1]) == pytest.approx(2 * 72)
