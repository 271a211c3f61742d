from markdown import markdown

from bench.site.finishing.drawings import put_back, set_aside


def test_drawings_come_through_markdown_as_they_were():
    panels = "".join(
        f'<svg class="panel" width="1"><text>*{number}* \\1</text></svg>' for number in range(12)
    )
    page, drawings = f'<figure>{panels}<svg class="key"></svg></figure>', [panels]

    light = set_aside(page, drawings)

    assert "<text>" not in light
    assert put_back(markdown(light, extensions=["md_in_html"]), drawings) == page
