"""The measurements can fail: a page with one of each fault."""

from tests.browser.survey import add_measures, visit

FAULTY = """<!doctype html><html lang="en"><title>Faults</title><link rel="icon" href="data:,">
<style>@media (prefers-color-scheme: dark) { p + p { color: #ddd } }</style>
<header class="md-header">Header</header>
<article>
  <p>Legible in both schemes</p>
  <p>**Left as typed**</p>
  <ul><li><a class="evidence" href="#x">evidence</a></li></ul>
  <details><summary>Folded</summary><input></details>
  <table style="width: 900px"><tr><td>Wide</td></tr></table>
  <div class="scroll" style="overflow: auto"><table style="width: 900px">
    <tr><td style="position: sticky; left: 0; width: 50px">Same</td><td>One</td><td>1</td></tr>
    <tr><td style="position: sticky; left: 0; width: 50px">Same</td><td>Other</td><td>2</td></tr>
  </table></div>
  <figure><svg class="panel" viewBox="0 0 200 40" width="100">
    <text y="20">Tiny</text><text x="190" y="20" font-size="30">Cut</text>
  </svg></figure>
</article>
<script>throw new Error("broken script")</script>
"""


def test_each_kind_of_fault_is_seen(browser, serve_folder, tmp_path):
    (tmp_path / "index.html").write_text(FAULTY)
    with browser.new_context() as context:
        add_measures(context)
        found = visit(context.new_page(), serve_folder(tmp_path))

    rules = {violation.partition(":")[0] for violation in found.violations}
    assert {"color-contrast (dark, phone)", "label (light, desktop)"} <= rules
    assert "color-contrast (light, desktop)" not in rules
    assert found.errors == ["broken script"]
    assert len(found.facts["unrendered"]) == 2
    assert found.phone["sideways"] > 500
    assert len(found.phone["nameless"]) == len(found.phone["unfocusable"]) == 1
    assert [name.split()[-1] for name in found.phone["tiny"] + found.phone["cut"]] == ["Tiny", "Cut"]
    assert {kind: len(names) for kind, names in found.paper.items()} == {"furniture": 1, "cut": 2, "pale": 1}
