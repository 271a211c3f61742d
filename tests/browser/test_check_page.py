"""The check page, as a reader uses it."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import bench
from bench.messages import WORDING
from tests.predictions import kinds
from tests.predictions.models import scored, stacked

ANSWER = "Flag the rows that score"
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""
BASIC = kinds.BASIC.encode()
MODELS = scored()


@pytest.fixture
def form(page, site):
    page.goto(f"{site.url}en/check/")
    return page


def choose(page, data):
    page.locator("#check-file").set_input_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": data})


def as_csv(frame):
    return frame.to_csv(index=False).encode()


def status(page):
    return page.locator("#check-status")


def save(page, button):
    """The file's name and its text."""
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value.suggested_filename, Path(download.value.path()).read_text("utf-8")


def saved(page, button="Save the result as JSON"):
    return json.loads(save(page, button)[1])


def test_a_chosen_a_dropped_and_a_typed_file_get_pythons_threshold(form):
    expected = bench.assess(kinds.Y, kinds.P, lang="en").sections[0].lines[0]
    for give in (
        lambda: choose(form, BASIC),
        lambda: form.evaluate(DROP, [["dropped.csv", kinds.BASIC]]),
        lambda: form.locator("#check-paste").fill(kinds.BASIC.replace(",", "\t")),
    ):
        choose(form, b"")
        expect(form.locator("#check-problem")).to_contain_text("No table")
        give()
        expect(status(form)).to_contain_text(expected)
        expect(form.locator("#check-report svg.panel")).to_have_count(3)


def test_two_candidates_are_settled_with_the_picker(form):
    choose(form, (kinds.FILES / "two-models.csv").read_bytes())
    expect(form.locator("#check-problem")).to_contain_text(
        "“model_a”, “model_b”. Choose one with “Score column”"
    )
    expect(form.get_by_label("Score column")).to_have_attribute("aria-invalid", "true")
    form.get_by_label("Score column").select_option("model_a")
    form.get_by_label("Method").select_option("empirical")
    expect(status(form)).to_contain_text(f"{ANSWER} 0.336")
    expect(form.locator("#check-problem")).to_be_empty()


def test_a_wrong_encoding_points_to_the_selector_which_mends_it(form):
    choose(form, (kinds.FILES / "excel-ja.csv").read_bytes())
    expect(form.locator("#check-problem")).to_contain_text("“Encoding”")
    form.get_by_label("Encoding", exact=True).select_option("Shift_JIS")
    expect(form.locator("#check-report")).to_contain_text("予測確率")
    choose(form, kinds.frame({"正解": kinds.Y, "スコア": kinds.P}).encode())
    expect(form.locator("#check-report")).to_contain_text("“スコア”")  # the encoding did not carry over


def test_a_refusal_takes_the_old_report_away(form):
    form.get_by_role("button", name="Try an example").click()
    expect(status(form)).to_contain_text(ANSWER)
    choose(form, b"PK\x03\x04")
    expect(form.locator("#check-problem")).to_contain_text(".xlsx")
    expect(form.locator("#check-report")).to_be_empty()
    expect(form.locator("#check-download")).to_be_hidden()


def test_the_data_stays_in_the_browser(page, site):
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    page.on("websocket", lambda socket: pytest.fail(socket.url))
    page.goto(f"{site.url}en/check/")
    page.get_by_role("button", name="example").click()
    expect(status(page)).to_contain_text(ANSWER)  # so the worker has loaded all of its modules
    assert any(request.url.endswith("/check/table.js") for request in requests), "the worker's are seen too"
    requests.clear()
    choose(page, kinds.frame({"secret": kinds.Y, "p": kinds.P}).encode())
    page.get_by_label("Objective").select_option("cost")
    expect(page.locator("#check-report")).to_contain_text("least cost")
    assert [request.url for request in requests] == []
    kept = page.evaluate("JSON.stringify([location.href, document.cookie, localStorage, sessionStorage])")
    assert "secret" not in kept


def test_text_from_the_file_stays_text_on_the_page_and_in_the_download(form):
    choose(form, kinds.SAME_ROWS["hostile names"].data)
    expect(form.locator("#check-report")).to_contain_text("<img src=x onerror=alert(1)>\\u001b[2J")
    expect(form.locator("#check-tool img")).to_have_count(0)
    result = saved(form)
    assert (result["label_column"], result["positive"]) == ("<img src=x onerror=alert(1)>\x1b[2J", "=1+1")
    report = save(form, "Save the report")[1]
    assert "&lt;img src=x" in report
    assert "<img" not in report


def test_the_saved_report_stands_alone_and_names_both_files(form, new_page, site):
    test = kinds.frame({"label": kinds.Y, "score": kinds.P**2})
    form.evaluate(
        DROP, [["test.csv", test], ["valid.csv", kinds.frame({"label": kinds.Y, "score": kinds.P})]]
    )
    name, report = save(form, "Save the report")
    reader, requests = new_page(offline=True), []
    reader.on("request", lambda request: requests.append(request))
    reader.set_content(report)
    assert (name, requests) == ("valid-check.html", [])
    assert reader.locator("p").first.inner_text() == status(form).locator("p").first.inner_text()
    expect(reader.locator("svg.panel")).to_have_count(3)
    expect(reader.locator("dl")).to_contain_text(
        f"test.csvSHA-256{hashlib.sha256(test.encode()).hexdigest()}"
    )
    expect(reader.locator("pre")).to_contain_text("--test=test.csv")
    assert reader.locator("a").first.get_attribute("href").startswith(f"{site.url}en/")


def test_saving_takes_what_was_just_typed_and_holds_the_settings(form):
    choose(form, BASIC)
    form.get_by_label("Objective").select_option("cost")
    expect(form.locator("#check-report")).to_contain_text("a miss costs 5")
    form.get_by_label("Cost of a miss").fill("40")
    result = saved(form)
    assert (result["settings"]["objective"], result["settings"]["miss_cost"]) == ("cost", 40)
    assert result["threshold"] == pytest.approx(
        bench.assess(kinds.Y, kinds.P, objective="cost", miss_cost=40).threshold
    )


def test_two_files_that_do_not_say_which_is_the_test_get_a_question(form):
    form.evaluate(DROP, [["a.csv", kinds.BASIC], ["b.csv", kinds.BASIC]])
    form.locator("#check-question").get_by_role("button", name="a.csv").click()
    assert saved(form)["settings"]["test"] == "a.csv"


def test_rows_pasted_after_the_example_replace_it(form):
    form.get_by_role("button", name="Try an example").click()
    expect(status(form)).to_contain_text(ANSWER)
    form.locator("#check-paste").focus()
    form.keyboard.insert_text(kinds.BASIC)
    expect(form.locator("#check-report")).to_contain_text(f"Rows: {len(kinds.Y)}.")
    assert saved(form)["test"] is None


def test_each_objective_keeps_its_own_target(form):
    choose(form, BASIC)
    for objective, shown, typed in (
        ("recall", "0.8", "0.9"),
        ("budget", "0.05", "0.2"),
        ("recall", "0.9", ""),
    ):
        form.get_by_label("Objective").select_option(objective)
        expect(form.get_by_label("Target")).to_have_value(shown)
        form.get_by_label("Target").fill(typed)


def test_a_column_that_marks_test_rows_is_one_click_from_being_used(form):
    choose(form, as_csv(MODELS[["label", "forest"]].assign(is_test=MODELS.index % 2)))
    form.get_by_role("button", name="Use “is_test”").click()
    assert saved(form)["new_rows"]["source"] == "test"


def test_the_rows_and_the_settings_go_along_to_the_other_language(form):
    choose(form, BASIC)
    form.get_by_label("Objective").select_option("recall")
    form.get_by_label("Target").fill("0.7")
    before = saved(form)
    form.locator("a.language").click()
    after = saved(form, "結果をJSONで保存")
    assert (after["settings"], after["threshold"]) == (before["settings"], before["threshold"])
    assert form.evaluate("caches.keys()") == []


def test_models_side_by_side_are_compared_and_one_can_still_be_checked(form):
    def verdict(*metric, **options):
        return bench.compare(
            MODELS.label, MODELS[["logistic", "forest"]], *metric, lang="en", **options
        ).verdict

    choose(form, as_csv(MODELS))
    answer = form.locator("#check-compare-status")
    expect(answer).to_contain_text(verdict())
    expect(form.locator("#check-compare-report svg.panel").last).to_be_visible()
    form.get_by_label("Compare by").select_option("brier")
    expect(answer).to_contain_text(verdict("brier"))
    form.get_by_label("Compare by").select_option("")
    form.get_by_label("Objective").select_option("cost")
    assert saved(form, "Save the comparison as JSON")["verdict"] == verdict(objective="cost")
    name, report = save(form, "Save the comparison")
    assert name == "mine-compare.html"
    assert verdict(objective="cost") in report

    form.get_by_label("Score column").select_option("forest")
    expect(status(form)).to_contain_text(ANSWER)
    expect(answer).to_be_visible()
    expect(form.locator("#check-compare-report")).to_be_hidden()
    form.locator("#check-test-file").set_input_files(
        {"name": "t.csv", "mimeType": "", "buffer": as_csv(scored(1))}
    )
    expect(form.get_by_text("does not use the test file").first).to_be_visible()


def test_stacked_models_are_compared_and_not_pooled(form):
    choose(form, as_csv(stacked(MODELS)))
    expect(form.locator("#check-compare-status")).to_contain_text("“forest” is better than “logistic”")
    expect(form.locator("#check-problem")).to_contain_text("would fit none of them")
    expect(status(form)).to_be_empty()
    choose(form, as_csv(stacked(MODELS).drop(columns="id").sort_values("score")))
    expect(form.locator("#check-compare-beyond")).to_contain_text("imbalance-lab compare mine.csv")
    expect(form.locator("#check-report")).to_contain_text("They were pooled")


def test_columns_that_are_no_models_are_not_compared_unasked(form):
    choose(form, as_csv(MODELS[["label", "amount"]].assign(age=MODELS.shop)))
    expect(form.locator("#check-problem")).to_contain_text("More than one column could hold the scores")
    expect(form.locator("#check-compare")).to_be_hidden()


@pytest.mark.slow
def test_a_million_rows_are_read_away_from_the_pages_thread(form):
    form.set_viewport_size({"width": 375, "height": 600})
    random = np.random.default_rng(0)
    scores = random.random(100_000).round(5) ** 2
    rows = kinds.frame({"y": (random.random(scores.size) < scores / 4) * 1, "p": scores}, header=False)
    form.locator("#check-paste").focus()
    form.evaluate("""() => {
      window.framesAtWork = 0;
      const report = document.getElementById("check-result");
      (function tick() { framesAtWork += report.ariaBusy === "true"; requestAnimationFrame(tick); })();
    }""")
    form.evaluate(f"(rows) => ({PASTE})(rows.repeat(10))", rows)
    expect(form.locator("#check-progress")).to_contain_text("Reading")
    expect(form.locator("#check-progress")).to_be_in_viewport()
    expect(form.locator("#check-report")).to_contain_text("Rows: 1,000,000.", timeout=60_000)
    assert form.evaluate("framesAtWork") > 5
    assert len(form.locator("#check-paste").input_value()) < 10_000
    assert len(form.locator("#check-report").inner_html()) < 200_000


def test_the_keyboard_alone_is_enough(form):
    form.get_by_label("Choose a CSV file").focus()
    form.keyboard.press("Tab")
    form.keyboard.press("Enter")
    expect(status(form)).to_contain_text(ANSWER)
    for _ in range(12):
        form.keyboard.press("Tab")
    expect(form.get_by_label("Objective")).to_be_focused()
    for key in ("ArrowDown", "ArrowDown", "Tab", "Tab", "Tab", "2", "0", "Enter"):
        form.keyboard.press(key)
    expect(form.locator("#check-report")).to_contain_text("a miss costs 20")
    expect(form.get_by_label("Cost of a miss")).to_be_focused()


@pytest.mark.parametrize(("folder", "scheme", "width"), [("", "dark", 375), ("en/", "light", 1280)])
@pytest.mark.slow
def test_a_report_is_accessible_and_fits_the_screen(new_page, site, folder, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    page.goto(f"{site.url}{folder}check/")
    page.locator("#check-paste").fill(kinds.frame({"y" * 70: kinds.Y, "p": kinds.P, "q" * 70: kinds.P**2}))
    page.locator("#check-score").select_option("p")
    expect(status(page)).not_to_be_empty()
    page.locator("#check-compare summary").click()
    link = page.locator("#check-report .warnings a").first
    assert link.evaluate("(link) => link.href") == f"{site.url}{folder}sample-size/#how-many"
    results = Axe().run(page, context="#check-tool")
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("folder", ["", "en/"])
def test_every_warning_links_to_a_heading_that_exists(site, folder):
    for link in set(WORDING["links"].values()):
        page, anchor = link.split("#")
        assert f'id="{anchor}"' in (site.folder / folder / page / "index.html").read_text("utf-8"), link
