import pytest

from bench.site.finishing.typesetting import join_japanese_lines


@pytest.mark.parametrize(
    "html",
    [
        "<p>見逃しが\n増えます。\nLightGBMは\n  0.5です。</p>",
        "<p>適合率と\n<strong>再現率</strong>\n<em>F1</em></p>",
        "<p>F1\n<a href='x'>が上がる</a></p>",
    ],
)
def test_a_break_beside_japanese_goes(html):
    assert join_japanese_lines(html) == html.replace("\n  ", "").replace("\n", "")


@pytest.mark.parametrize(
    "html",
    [
        "<p>one\n<em>two</em></p>",
        "<pre><code># 学習\n# 評価\n</code></pre>",
        "<textarea>正解,スコア\n陽性,0.9</textarea>",
    ],
)
def test_english_and_verbatim_text_keep_their_breaks(html):
    assert join_japanese_lines(html) == html
