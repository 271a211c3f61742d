import re
import warnings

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
