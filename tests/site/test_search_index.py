from bench.site.finishing.outline import outline
from bench.site.finishing.search import entries

HTML = """<h1 id="a">Tom &amp; <code>Co</code><a class="headerlink" href="#a">#</a></h1>
<p>One</p><p>two<br>&lt;b&gt;</p>
<h2 id="more">More</h2><div data-search-exclude="true"><div>hidden</div>hidden too</div>
<table><tr><th>Model</th><td>forest</td><td class="number">0.1</td></tr></table>
<details><summary><h3 id="fold">Fold</h3></summary><p>Deep <a class="evidence">evidence</a></p></details>"""
PAGE = outline(HTML).sections


def test_cells_stay_apart_furniture_stays_out_and_a_fold_is_a_section():
    assert [(each["location"], each["title"], each["text"]) for each in entries("a/", PAGE, {})] == [
        ("a/", "Tom &amp; Co", "One two &lt;b&gt;"),
        ("a/#more", "More", "Model forest"),
        ("a/#fold", "Fold", "Deep"),
    ]


def test_front_matter_can_exclude_a_page_or_set_its_boost():
    assert entries("a/", PAGE, {"search": {"exclude": True}}) == []
    assert entries("a/", PAGE, {"search": {"boost": 2}})[0]["boost"] == 2
    assert entries("a/", PAGE, {"section": "reference"})[0]["boost"] < entries("a/", PAGE, {})[0]["boost"]
