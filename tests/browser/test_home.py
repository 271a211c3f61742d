"""The home page: its picture shows the recorded scores, and its headlines can be recomputed."""

import re
from contextlib import chdir

import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from tests.checkout import ROOT

COUNTS = ("tn", "fp", "fn", "tp")


@pytest.fixture(scope="module")
def run():
    scores = pd.read_csv(ROOT / "docs/data/threshold-tuning.scores.csv")
    return scores.query("model == 'logistic' and minority_share == 0.05 and part == 'test'")


def shown(page):
    pairs = page.locator("[data-shows]").evaluate_all("all => all.map(b => [b.dataset.shows, b.textContent])")
    return {name: float(text.replace(",", "").rstrip("%")) for name, text in pairs}


def assert_true_to(run, page):
    numbers = shown(page)
    flagged = run.score >= numbers["threshold"]
    assert [numbers[name] for name in COUNTS] == confusion_matrix(run.label, flagged).ravel().tolist()
    assert numbers["accuracy"] == pytest.approx(100 * (flagged == run.label).mean(), abs=0.051)
    assert numbers["recall"] == pytest.approx(100 * flagged[run.label == 1].mean(), abs=0.51)
    assert page.locator(".positives .flagged circle").count() == numbers["tp"]
    assert page.locator(".negatives .flagged circle").count() == numbers["fp"]


@pytest.mark.parametrize("language", ["", "en/"])
def test_a_phones_first_screen_shows_the_problem_without_a_script(new_page, site, run, language):
    page = new_page(java_script_enabled=False, viewport={"width": 390, "height": 700})
    page.goto(site.url + language)
    assert_true_to(run, page)
    assert shown(page)["threshold"] == 0.5
    assert shown(page)["accuracy"] > 90 > 50 > shown(page)["recall"]
    box = page.locator(".opening").bounding_box()
    assert box["y"] + box["height"] < 700


def test_every_step_of_the_slider_is_true_to_the_records(page, site, run):
    page.goto(f"{site.url}en/")
    slider = page.get_by_role("slider", name="Threshold")
    slider.press("Home")
    for _ in range(int(slider.get_attribute("max"))):
        assert_true_to(run, page)
        slider.press("ArrowRight")
    assert shown(page)["tp"] == shown(page)["fp"] == 0


def test_dragging_the_picture_moves_the_threshold(page, site, run):
    page.goto(site.url)
    opening, box = shown(page), page.locator(".opening-plot").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.6, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.4, box["y"] + 50)
    page.mouse.up()
    assert shown(page)["tp"] > opening["tp"]
    assert_true_to(run, page)


RESULT = re.compile(r"\d\.\d\d+|(?<=\$)[\d,]+\d|[\d,]+(?=円)|\d\d%")
NUMBER = re.compile(r"\d+\.\d+")


def rounds_to(value, text):
    if text.endswith("%"):
        return f"{value:.0%}" == text
    if "." in text:
        return f"{value:.{len(text.partition('.')[2])}f}" == text
    return f"{float(f'{value:.3g}'):,.0f}" == text  # money


@pytest.mark.parametrize("language", ["", "en/"])
def test_every_headline_is_recomputed_from_what_its_evidence_gives(page, site, language, tmp_path, capsys):
    page.goto(site.url + language)
    headlines = page.locator(".findings li").evaluate_all(
        "all => all.map(li => [li.textContent, [...li.querySelectorAll('a.evidence')].map(a => a.href)])"
    )
    assert sum(len(RESULT.findall(text)) for text, _ in headlines) > 10
    for text, links in headlines:
        printed = []
        for link in links:
            page.goto(link)
            evidence, folder = page.locator("details:target"), tmp_path / link.partition("#")[2]
            folder.mkdir()
            for address in evidence.locator("a[download]").evaluate_all("all => all.map(a => a.href)"):
                (folder / address.rpartition("/")[2]).write_bytes(page.request.get(address).body())
            with chdir(folder):
                exec(evidence.locator("pre > code").inner_text(), {})
            values = [float(each) for each in NUMBER.findall(capsys.readouterr().out)]
            found = RESULT.findall(" ".join(evidence.locator("td.number").all_text_contents()))
            assert any(rounds_to(value, each) for value in values for each in found), link
            printed += values
        assert printed, text
        assert [each for each in RESULT.findall(text) if not any(rounds_to(v, each) for v in printed)] == []
