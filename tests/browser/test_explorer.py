"""The explorer, against counts worked out here from the records."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from bench.experiments.lab import Lab
from bench.site.pages.environment import environment
from bench.site.pages.explorer import explorer_html
from tests.browser.survey import PHONE

DATA = Path(__file__).parents[2] / "docs/data"
SCORES = pd.read_csv(DATA / "threshold-tuning.scores.csv")
RECORDS = pd.read_csv(DATA / "threshold-tuning.csv").query("seed == 42")
CELLS = ["fn", "tp", "tn", "fp"]  # in the order on the page


def counts(threshold, part, share=0.1, model="lightgbm"):
    rows = SCORES[(SCORES.minority_share == share) & (SCORES.model == model) & (SCORES.part == part)]
    positive, flagged = rows.label == 1, rows.score >= threshold
    cells = [positive & ~flagged, positive & flagged, ~positive & ~flagged, ~positive & flagged]
    return [int(cell.sum()) for cell in cells]


def expect_counts(page, threshold, **run):
    expected = [*counts(threshold, "validation", **run), *counts(threshold, "test", **run)]
    expect(page.locator("[data-count]")).to_have_text([f"{count:,}" for count in expected])


def shown_threshold(page):
    return float(page.locator("[name=threshold]").input_value())


def open_explorer(page, site, state="&rule=default", root="en/"):
    page.goto(f"{site.url}{root}threshold-tuning/?share=0.1&model=lightgbm{state}#explorer")
    expect(page.locator(".explorer-plot")).to_be_in_viewport()
    return page.locator(".explorer")


def point(page, threshold):
    box = page.locator(".explorer-plot").bounding_box()
    return box["x"] + threshold * box["width"], box["y"] + 70


def test_the_opening_view_already_shows_the_gain(page, site):
    page.goto(f"{site.url}en/threshold-tuning/#explorer")
    runs = RECORDS.query("minority_share == 0.05 and model == 'lightgbm'").set_index("rule")
    f1 = 2 * runs.tp / (2 * runs.tp + runs.fp + runs.fn)
    assert f1["f1"] - f1["default"] > 0.1
    gain = page.locator(".explorer-gain")
    expect(gain).to_be_in_viewport()
    expect(gain).to_contain_text(f"{f1['default']:.3f} → {f1['f1']:.3f}")
    expect(gain).to_contain_text(f"Misses{runs.fn['default']} → {runs.fn['f1']}")


def test_a_score_with_a_weight_stands_for_that_many_rows(page, site):
    part = {
        "positives": [0.2, 0.3, 0.9],
        "positive_weights": [0, 30, 2.5],
        "negatives": [0.1, 0.4],
        "negative_weights": [5000, 7],
    }
    body = json.dumps({"validation": part, "test": part})
    page.route("**/scores/*", lambda route: route.fulfill(body=body))
    explorer = open_explorer(page, site)
    expect(explorer.locator("[data-count]")).to_have_text(["30", "2.5", "5,007", "0"] * 2)
    explorer.get_by_label("Best F1").check()
    expect(explorer.locator("[data-count]")).to_have_text(["0", "32.5", "5,000", "7"] * 2)


def test_every_rule_gives_the_recorded_counts_for_every_share_and_model(page, site):
    explorer = open_explorer(page, site)
    assert len(RECORDS) == 4 * 2 * 5
    for run in RECORDS.itertuples():
        for name, value in [("share", run.minority_share), ("model", run.model), ("rule", run.rule)]:
            explorer.locator(f'[name={name}][value="{value}"]').dispatch_event("click")
        expected = [f"{getattr(run, cell):,}" for cell in CELLS]
        expect(explorer.locator("[data-part=test] [data-count]")).to_have_text(expected)
        # The threshold is shown with enough digits to give the same counts.
        expect_counts(page, shown_threshold(page), share=run.minority_share, model=run.model)


def test_dragging_moves_the_counts_and_the_metrics(page, site):
    explorer = open_explorer(page, site)
    page.mouse.move(*point(page, 0.5))
    page.mouse.down()
    page.mouse.move(*point(page, 0.2), steps=3)
    threshold = shown_threshold(page)
    assert threshold == pytest.approx(0.2, abs=0.003)
    expect_counts(page, threshold)
    fn, tp, _, fp = counts(threshold, "test")
    ratios = [tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)]
    expected = [*(f"{ratio:.3f}" for ratio in ratios), f"{fp + 5 * fn}"]
    expect(explorer.locator("[data-row=test] td")).to_have_text(expected)
    expect(explorer.locator("[name=rule]:checked")).to_have_count(0)

    page.mouse.move(*point(page, 1.05))
    page.mouse.up()
    page.mouse.move(*point(page, 0.3))
    assert shown_threshold(page) == 1
    expect(explorer.locator("[data-row=test] td").first).to_have_text("undefined")


def test_the_keyboard_moves_it_and_a_screen_reader_hears_the_counts(page, site):
    explorer = open_explorer(page, site)
    explorer.get_by_role("spinbutton", name="Cost of a miss").focus()
    for key in ["Tab", "ArrowLeft", "ArrowLeft", "PageDown"]:
        page.keyboard.press(key)
    expect(explorer.get_by_role("slider", name="Threshold")).to_have_attribute("aria-valuetext", "0.38")
    fn, _, _, fp = counts(0.38, "test")
    expect(explorer.get_by_role("status")).to_contain_text(f"Test set: misses {fn}, false alarms {fp},")

    page.keyboard.press("Tab")
    page.keyboard.type("0.0105")
    expect_counts(page, 0.0105)


def test_a_small_threshold_gets_a_stretched_axis_and_fine_steps(page, site):
    explorer = open_explorer(page, site, "&threshold=0.003")
    expect(explorer.get_by_label("Stretch the axis")).to_be_checked()
    slider = explorer.get_by_role("slider")
    for key, threshold in [("ArrowRight", 0.0031), ("ArrowLeft", 0.003), ("ArrowLeft", 0.0029)]:
        slider.press(key)
        assert shown_threshold(page) == threshold
    expect_counts(page, 0.0029)

    expect(explorer.locator(".explorer-axis span").nth(1)).to_have_text("0.001")
    explorer.locator(".explorer-plot").scroll_into_view_if_needed()
    page.mouse.click(*point(page, 0.25))
    assert shown_threshold(page) == pytest.approx(0.001, rel=0.06)
    expect_counts(page, shown_threshold(page))

    explorer.get_by_label("Keep 0.5").check()
    expect(explorer.locator(".explorer-axis span").nth(1)).to_have_text("0.25")


def test_it_opens_with_a_labs_own_objective_costs_and_threshold(page, site):
    jinja = environment(Lab.find().templates, "en")
    own = {"threshold": 0.0625, "objective": "recall", "target": 0.8, "miss_cost": 100, "false_alarm_cost": 3}
    html = explorer_html(jinja, SCORES, static="", share=0.1, model="lightgbm", **own)
    body = f'<meta charset="utf-8">{html}<script type="module" src="assets/js/explorer/explorer.js"></script>'
    page.route("**/own.html*", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto(f"{site.url}en/own.html")

    expect_counts(page, 0.0625)
    expect(page.locator("[data-curve]:visible")).to_have_text("Recall (thin line: the target, 0.8)")
    fn, _, _, fp = counts(0.0625, "test")
    expect(page.locator("[data-row=test] [data-metric=cost]")).to_have_text(f"{100 * fn + 3 * fp:,}")

    page.get_by_label("logistic").check()  # whose scores that threshold does not fit
    expect(page.get_by_label("Best F1")).to_be_checked()
    page.get_by_label("This site’s threshold").check()
    expect(page.get_by_label("lightgbm")).to_be_checked()
    expect_counts(page, 0.0625)


def test_a_finger_drags_sideways_and_scrolls_up_and_down(new_page, site):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    open_explorer(page, site, root="")
    touch = page.context.new_cdp_session(page)

    def swipe(start, right, down):
        for step, kind in enumerate(["touchStart", *["touchMove"] * 4]):
            position = {"x": start[0] + right * step / 4, "y": start[1] + down * step / 4}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [position]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(point(page, 0.5), point(page, 0.25)[0] - point(page, 0.5)[0], 0)
    expect(page).to_have_url(re.compile(r"threshold=0\.2[45]"))
    threshold, top = shown_threshold(page), page.evaluate("scrollY")
    x, y = point(page, 0.8)
    # A real finger wobbles sideways as it lands.
    for kind, right, up in [("Start", 0, 0), ("Move", 4, 1), ("Move", 6, 40), ("Move", 8, 120)]:
        position = {"x": x + right, "y": y - up}
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [position]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("top => scrollY > top", arg=top)
    assert shown_threshold(page) == threshold


def test_a_tap_sets_the_threshold(new_page, site):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    open_explorer(page, site)
    page.touchscreen.tap(*point(page, 0.25))
    expect(page).to_have_url(re.compile(r"threshold=0\.2[45]"))


@pytest.mark.parametrize("over", [".explorer-plot", "[name=threshold]", "[name=cost]"])
def test_the_wheel_scrolls_the_page_whatever_has_the_focus(page, site, over):
    explorer = open_explorer(page, site)
    explorer.locator(over).click()
    values = "inputs => inputs.map(input => input.value)"
    before, top = explorer.locator("input").evaluate_all(values), page.evaluate("scrollY")
    page.mouse.wheel(0, 120)
    page.wait_for_function("top => scrollY > top", arg=top)
    assert explorer.locator("input").evaluate_all(values) == before


def test_the_cost_rule_follows_the_cost_that_is_typed(page, site):
    explorer = open_explorer(page, site, "&rule=cost")
    positives = SCORES.query(
        "minority_share == 0.1 and model == 'lightgbm' and part == 'validation' and label"
    )
    errors = [counts(each, "validation") for each in positives.score]
    for cost in (200, 2.5, 0.5, 10000):
        explorer.locator("[name=cost]").clear()
        explorer.locator("[name=cost]").press_sequentially(str(cost))
        least = min(cost * fn + fp for fn, _, _, fp in errors)
        expect(explorer.locator("[data-row=validation] [data-metric=cost]")).to_have_text(f"{least:,g}")
        expect(explorer.locator(".explorer-refusal")).to_have_text(["", ""])


def test_a_number_that_cannot_be_used_is_refused_in_words(page, site):
    explorer = open_explorer(page, site)
    for name, texts, in_use in [("cost", ["-3", "0", ""], "5"), ("threshold", ["1.5", ""], "0.5")]:
        field, note = explorer.locator(f"[name={name}]"), explorer.locator(f"#explorer-{name}-note")
        for text in texts:
            field.fill(text)
            field.blur()
            expect(note).to_contain_text(f"The figures still use {in_use}.")
        field.fill(in_use)
        expect(note).to_be_empty()


def test_the_address_keeps_the_state_across_a_reload_and_a_change_of_language(page, site):
    explorer = open_explorer(page, site)
    explorer.get_by_label("25%").check()
    explorer.get_by_label("Logistic regression").check()
    explorer.locator("[name=cost]").fill("12")
    explorer.locator("[name=threshold]").fill("0.31")
    state = "threshold-tuning/?share=0.25&model=logistic&cost=12&threshold=0.31#explorer"
    expect(page).to_have_url(f"{site.url}en/{state}")

    page.get_by_role("link", name="日本語").click()
    expect(page).to_have_url(site.url + state)
    expect_counts(page, 0.31, share=0.25, model="logistic")
    expect(page.locator("[name=cost]")).to_have_value("12")


def test_nonsense_in_the_address_is_ignored(page, site):
    page.goto(f"{site.url}threshold-tuning/")
    expect(page.locator(".explorer")).to_be_visible()
    usual = page.locator(".explorer").inner_text()
    page.goto(f"{site.url}threshold-tuning/?share=7&model=../x&rule=<b>&cost=0&threshold=NaN")
    expect(page.locator(".explorer")).to_be_visible()
    assert page.locator(".explorer").inner_text() == usual


def test_scores_that_fail_to_load_are_reported_and_the_controls_stay_true(page, site):
    explorer = open_explorer(page, site)
    page.route("**/scores/logistic-*", lambda route: route.abort(), times=1)
    explorer.get_by_label("Logistic regression").click()
    expect(explorer.get_by_role("alert")).to_be_visible()
    expect(explorer.get_by_label("LightGBM")).to_be_checked()

    explorer.get_by_label("Logistic regression").click()
    expect_counts(page, 0.5, model="logistic")
    expect(explorer.get_by_role("alert")).to_be_hidden()


def test_the_static_figure_stands_in_without_javascript_and_on_paper(new_page, site):
    plain = new_page(java_script_enabled=False)
    plain.goto(f"{site.url}threshold-tuning/")
    expect(plain.locator(".explorer-static figure")).to_be_visible()
    expect(plain.locator(".explorer")).to_be_hidden()

    page = new_page()
    open_explorer(page, site)
    expect(page.locator(".explorer-static figure")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator(".explorer-static figure")).to_be_visible()
