"""The check page, as a reader uses it. Most tests share one page, so that Python starts only once."""

import hashlib
import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import bench
from bench.messages import WORDING, Voice
from bench.predictions import File, Options, run
from tests.predictions import kinds
from tests.predictions.models import scored, stacked

ANSWER = "Flag the rows that score"
PATIENCE = 180_000  # milliseconds for Python to start, or for a million rows, on cores that others share
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
PASTE = """(area, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  area.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""
BASIC = kinds.BASIC.encode()
MODELS = scored().drop(columns=["shop", "part"])
RUNTIME = "**/assets/python/**"


@pytest.fixture(scope="module")
def shared(browser, site):
    """The English page with Python running, and the list of all that it requests from then on."""
    context, events = browser.new_context(), []
    context.set_default_timeout(PATIENCE)
    context.on("weberror", lambda event: events.append(f"script error: {event.error}"))
    context.on("request", lambda request: events.append(request.url))
    page = context.new_page()
    page.on("websocket", lambda socket: events.append(socket.url))
    page.goto(f"{site.url}en/check/")
    expect(page.locator("#check-no-runtime")).to_have_count(0, timeout=1)
    choose(page, BASIC)
    page.locator("#check-status p, #check-problem:not(:empty)").first.wait_for()
    assert page.locator("#check-problem").text_content() == ""
    assert any(each.endswith(".wasm") for each in events), "the worker's requests are seen too"
    assert [each for each in events if not each.startswith(site.url)] == []
    events.clear()
    yield page, events
    context.close()


@pytest.fixture
def form(shared):
    """Whatever a test does with it, the page makes no request and stores nothing."""
    page, events = shared
    page.evaluate("document.getElementById('check-settings').reset()")
    yield page
    made, events[:] = [each for each in events if not each.startswith("blob:")], []
    assert made == []
    assert page.evaluate("caches.keys()") == []


def upload(data, name="mine.csv"):
    data = data.to_csv(index=False).encode() if isinstance(data, pd.DataFrame) else data
    return {"name": name, "mimeType": "", "buffer": data}


def choose(page, data, name="mine.csv"):
    page.locator("#check-file").set_input_files(upload(data, name))


def status(page):
    return page.locator("#check-status")


def field(page, label):
    if not (found := page.get_by_label(re.compile(f"^{label}")).filter(visible=True)).count():
        page.locator("#check-more").evaluate("(fold) => fold.open = true")
    return found.last


def save(page, button="#check-save-report"):
    """The file's name and its text."""
    with page.expect_download() as download:
        page.locator(button).click()
    return download.value.suggested_filename, Path(download.value.path()).read_text("utf-8")


def saved(page):
    return json.loads(save(page, "#check-download")[1])


def leaves(value, path=""):
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, f"{path}/{key}")
    elif not path.endswith("/link"):
        yield path, value


def assert_as_the_command(page, command, *uploads, **options):
    """Every number and every sentence, against this machine's own Python."""
    files = [File(each["name"], each["buffer"]) for each in uploads]
    result = run(command, files, Options(**options), Voice("en", "page"))
    assert dict(leaves(saved(page))) == pytest.approx(dict(leaves(result.to_dict())))
    shown = page.locator("#check-result").text_content()
    assert [
        line for section in result.document().sections for line in section.lines if line not in shown
    ] == []


def test_a_chosen_a_dropped_and_a_typed_file_get_pythons_threshold(form):
    expected = bench.assess(kinds.Y, kinds.P, lang="en").sections[0].lines[0]
    for give in (
        lambda: choose(form, BASIC),
        lambda: form.evaluate(DROP, [["dropped.csv", kinds.BASIC]]),
        lambda: form.locator("#check-paste").fill(kinds.BASIC.replace(",", "\t")),
    ):
        choose(form, b"")
        expect(form.locator("#check-problem")).to_contain_text("No table")
        expect(form.locator("#check-report")).to_be_empty()
        expect(form.locator("#check-download")).to_be_hidden()
        give()
        expect(status(form)).to_contain_text(expected)
        expect(form.locator("#check-report svg.panel")).to_have_count(3)


def test_a_million_rows_with_groups_and_dates_give_the_commands_result(form, tmp_path):
    random, rows = np.random.default_rng(0), 1_000_000
    scores = (random.random(rows) ** 2).round(6)
    table = pd.DataFrame({"label": (random.random(rows) < scores / 2) * 1, "score": scores})
    table["customer_id"] = random.integers(0, 200_000, rows)
    table["date"] = np.array([f"2024-{month:02}-01" for month in range(1, 9)])[random.integers(0, 8, rows)]
    file = upload(table)
    (tmp_path / "mine.csv").write_bytes(file["buffer"])
    form.locator("#check-file").set_input_files(tmp_path / "mine.csv")
    expect(form.locator("#check-progress-text")).to_contain_text("Working")
    expect(form.locator("#check-progress-text")).to_be_in_viewport()  # so the page's own thread is free
    expect(status(form)).to_contain_text(ANSWER, timeout=PATIENCE)
    assert_as_the_command(form, "check", file)
    expect(field(form, "Group column")).to_contain_text("Automatic: customer_id")
    assert len(form.locator("#check-report").inner_html()) < 200_000


def test_counts_whose_products_pass_32_bits_compare_and_audit_as_the_command_does(form):
    table = scored(rows=130_000)[["label", "logistic", "forest"]].assign(
        label=lambda t: t.label | (t.forest > 0.01)
    )
    choose(form, table := table.astype({"label": int}))
    field(form, "Objective").select_option("mcc")
    assert_as_the_command(form, "compare", upload(table), objective="mcc")
    field(form, "Score column").select_option("logistic")
    field(form, "Task").select_option("audit")
    field(form, "Threshold to audit").fill("0.2")
    field(form, "Requirements").fill("f1>=0.9")
    expect(status(form)).to_contain_text("0.9", timeout=PATIENCE)
    assert_as_the_command(
        form, "audit", upload(table), score=["logistic"], threshold=0.2, require=["f1>=0.9"]
    )


def test_a_workbook_and_shift_jis_are_read(form):
    book = io.BytesIO()
    kinds.CLEAN.to_excel(book, index=False)
    for file in (upload(book.getvalue(), "book.xlsx"), upload((kinds.FILES / "excel-ja.csv").read_bytes())):
        form.locator("#check-file").set_input_files(file)
        assert_as_the_command(form, "check", file)
    expect(form.locator("#check-report")).to_contain_text("予測確率")
    field(form, "Encoding").select_option("UTF-8")
    expect(field(form, "Encoding")).to_have_attribute("aria-invalid", "true")


def test_several_classes_get_a_rule_and_take_a_cost_matrix(form):
    random = np.random.default_rng(0)
    chances = pd.DataFrame(random.dirichlet([3, 1, 0.5], 400), columns=["p_a", "p_b", "p_c"])
    table = chances.assign(label=[random.choice(list("abc"), p=row) for row in chances.to_numpy()])
    choose(form, table)
    assert_as_the_command(form, "check", upload(table))
    field(form, "Objective").select_option("cost")
    expect(form.get_by_text("Cost matrix…")).to_be_visible()
    costs = b",a,b,c\na,0,1,1\nb,4,0,2\nc,9,3,0\n"
    form.locator("#check-costs-file").set_input_files(upload(costs, "costs.csv"))
    assert_as_the_command(form, "check", upload(table), objective="cost", costs=File("costs.csv", costs))


def test_many_labels_are_picked_in_pairs(form):
    table = pd.concat([scored(seed)[["label", "forest"]].add_suffix(f"_{seed}") for seed in range(3)], axis=1)
    choose(form, table)
    for first, further, column in (
        ("Label column", "Further label", "label"),
        ("Score column", "Further score", "forest"),
    ):
        for seed in range(3):
            field(form, further if seed else first).select_option(f"{column}_{seed}")
    labels, scores = (list(table.filter(like=name)) for name in ("label", "forest"))
    assert_as_the_command(form, "check", upload(table), label=labels, score=scores)


def test_a_floor_keeps_its_own_target_and_takes_a_confidence(form):
    choose(form, table := MODELS[["label", "forest"]])
    for objective, shown, typed in (
        ("recall", "0.8", "0.7"),
        ("budget", "0.05", "0.2"),
        ("recall", "0.7", "0.7"),
    ):
        field(form, "Objective").select_option(objective)
        expect(field(form, "Target")).to_have_value(shown)
        field(form, "Target").fill(typed)
    field(form, "Confidence").fill("0.9")  # saving takes what was only just typed
    assert_as_the_command(form, "check", upload(table), objective="recall", target=0.7, confidence=0.9)


def test_a_band_for_review_and_a_table_of_coarse_scores(form):
    choose(form, table := MODELS[["label"]].assign(score=(MODELS.forest * 10).round().astype(int)))
    field(form, "Objective").select_option("cost")
    field(form, "Cost of a miss").fill("20")
    field(form, "Cost of a review").fill("0.3")
    assert_as_the_command(form, "check", upload(table), objective="cost", miss_cost=20.0, review_cost=0.3)


def test_an_audit_asks_for_what_it_lacks_and_holds_each_segment_to_the_requirements(form):
    choose(form, table := MODELS[["label", "forest"]].assign(region=["east", "west"] * 300))
    field(form, "Task").select_option("audit")
    expect(field(form, "Threshold to audit")).to_have_attribute("aria-invalid", "true")
    field(form, "Threshold to audit").fill("0.7")
    field(form, "Requirements").fill("recall>=0.8, precision>=0.2")
    field(form, "Segment column").select_option("region")
    required = ["recall>=0.8", "precision>=0.2"]
    assert_as_the_command(form, "audit", upload(table), threshold=0.7, require=required, by="region")
    assert saved(form)["verdict"] == "broken"


def test_models_side_by_side_are_compared_and_one_can_still_be_checked(form):
    choose(form, MODELS)
    assert_as_the_command(form, "compare", upload(MODELS))
    expect(form.locator("#check-notice")).to_contain_text("the models were compared")
    field(form, "Compare by").select_option("brier")
    assert saved(form)["metric"] == "brier"
    assert save(form)[0] == "mine-compare.html"
    field(form, "Task").select_option("check")
    expect(field(form, "Score column")).to_have_attribute("aria-invalid", "true")
    form.get_by_role("button", name="Use “forest”").click()
    assert_as_the_command(form, "check", upload(MODELS), score=["forest"])


def test_stacked_models_are_compared_and_columns_that_are_no_models_are_not(form):
    choose(form, stacked(MODELS))
    expect(status(form)).to_contain_text("“forest” is better than “logistic”")
    choose(form, MODELS[["label", "amount"]].assign(age=scored().shop))
    expect(form.locator("#check-problem")).to_contain_text("More than one column could hold the scores")


@pytest.mark.parametrize("second", ["b.csv", "test.csv", None])
def test_two_models_files_for_the_same_rows_are_compared(form, second):
    one, other = (MODELS[["id", "label"]].assign(score=MODELS[name]) for name in ("logistic", "forest"))
    if second:
        form.locator("#check-file").set_input_files([upload(one, "a.csv"), upload(other, second)])
    else:
        choose(form, one, "a.csv")
        form.locator("#check-test-file").set_input_files(upload(other, "a.csv"))  # from another folder
    expect(status(form)).to_contain_text("is better than “a”")
    expect(form.locator("#check-notice")).to_contain_text("same rows")
    expect(form.locator("#check-sources")).not_to_contain_text("Test rows")


def test_two_files_of_other_rows_that_do_not_say_which_is_the_test_get_a_question(form):
    files = [upload(scored(seed, seed + 5)[["label", "forest"]], f"{seed}.csv") for seed in (0, 1)]
    form.locator("#check-file").set_input_files(files)
    form.locator("#check-answers").get_by_role("button", name="0.csv").click()
    assert saved(form)["settings"]["test"] == "0.csv"
    form.get_by_role("button", name="Remove: Test rows: 0.csv").click()
    assert saved(form)["test"] is None


def test_a_column_that_was_assumed_is_one_click_from_being_ignored(form):
    choose(form, MODELS[["label", "forest"]].assign(is_test=MODELS.index % 2))
    assert saved(form)["new_rows"]["source"] == "test"
    form.get_by_role("button", name="Ignore “is_test”").click()
    assert saved(form)["test"] is None


@pytest.mark.parametrize("pasted", [False, True])
def test_what_belongs_to_one_file_does_not_carry_over_to_the_next(form, pasted):
    give = form.locator("#check-paste").fill if pasted else lambda text: choose(form, text.encode())
    give(kinds.BASIC)
    field(form, "Objective").select_option("youden")
    field(form, "Prevalence").fill("0.01")
    field(form, "Threshold in use").fill("0.2")
    field(form, "Direction").select_option("low")
    assert saved(form)["settings"]["prevalence"] == 0.01
    give(kinds.frame({"label": kinds.Y, "score": kinds.P**2}))
    settings = saved(form)["settings"]
    kept = [settings[name] for name in ("objective", "prevalence", "baseline", "direction")]
    assert kept == ["youden", None, 0.5, "high"]


def test_only_a_file_gets_a_command(form):
    long_text = kinds.BASIC + kinds.BASIC.partition("\n")[2] * 300
    for give, has_command in (
        (lambda: choose(form, BASIC), True),
        (lambda: form.get_by_role("button", name="Try an example").click(), False),
        (lambda: form.locator("#check-paste").fill(kinds.BASIC), False),
        (lambda: form.locator("#check-paste").evaluate(PASTE, long_text), False),
    ):
        give()
        assert ("imbalance-lab check" in save(form)[1]) == has_command
        assert ("imbalance-lab check" in form.locator("#check-result").inner_text()) == has_command
    assert form.locator("#check-paste").input_value() == "", "so long a text would freeze the page"
    expect(form.locator("#check-report")).to_contain_text(f"{301 * len(kinds.Y):,}")


def test_text_from_the_file_stays_text_on_the_page_and_in_the_download(form):
    choose(form, kinds.SAME_ROWS["hostile names"].data, "<img src=x>.csv")
    expect(form.locator("#check-report")).to_contain_text("<img src=x onerror=alert(1)>\\u001b[2J")
    expect(form.locator("#check-tool img")).to_have_count(0)
    report = save(form)[1]
    assert "&lt;img src=x" in report
    assert "<img" not in report


def test_the_saved_report_stands_alone_and_names_both_files(form, new_page, site):
    valid, test = (kinds.frame(each[["label", "forest"]]) for each in (scored(rows=90), scored(1, 2, 80)))
    form.evaluate(DROP, [["test.csv", test], ["valid.csv", valid]])
    name, report = save(form)
    reader, requests = new_page(offline=True), []
    reader.on("request", lambda request: requests.append(request))
    reader.set_content(report)
    assert (name, requests) == ("valid-check.html", [])
    assert reader.locator("p").first.inner_text() == status(form).locator("p").first.inner_text()
    expect(reader.locator("dl")).to_contain_text(
        f"test.csvSHA-256{hashlib.sha256(test.encode()).hexdigest()}"
    )
    expect(reader.locator("pre")).to_contain_text("--test=test.csv")
    assert reader.locator("a").first.get_attribute("href").startswith(f"{site.url}en/")


def test_a_file_past_the_limit_is_refused_unread(form, tmp_path):
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(200_000_001)
    form.locator("#check-file").set_input_files(tmp_path / "large.csv")
    expect(form.locator("#check-problem")).to_contain_text("200 MB")


def test_the_keyboard_alone_is_enough(form):
    form.get_by_label("Choose a file").focus()
    form.keyboard.press("Tab")
    form.keyboard.press("Enter")
    expect(status(form)).to_contain_text(ANSWER)
    for _ in range(5):
        form.keyboard.press("Tab")
    expect(field(form, "Objective")).to_be_focused()
    for key in ("ArrowDown", "ArrowDown", "Tab", "2", "0", "Enter"):
        form.keyboard.press(key)
    expect(form.locator("#check-report")).to_contain_text("a miss costs 20")
    expect(field(form, "Cost of a miss")).to_be_focused()


def test_links_to_a_term_and_to_the_other_language_keep_the_file_and_the_result(page, site):
    """Python is held back until the end, so a result on the way can only be a kept one."""
    held = []
    page.context.route(RUNTIME, lambda route: held.append(route))
    page.set_default_timeout(PATIENCE)
    page.goto(f"{site.url}en/check/")
    page.locator("#check-example").click()
    expect(status(page)).to_contain_text(ANSWER)
    expect(page.locator("#check-progress-text")).to_contain_text("Loading Python")
    before = page.locator("#check-report").text_content()
    page.locator("a.term").first.click()
    page.wait_for_url("**/glossary/**")
    page.go_back()
    expect(page.locator("#check-report")).to_have_text(before)

    choose(page, kinds.frame({"secret": kinds.Y, "p": kinds.P}).encode())
    field(page, "Prevalence").fill("0.01")
    page.locator("a.term").first.click()
    page.wait_for_url("**/glossary/**")
    stored = page.evaluate("""async () => {
      const kept = await (await caches.open("check-kept")).matchAll();
      return [JSON.stringify([document.cookie, localStorage, sessionStorage]), await kept[0].text()];
    }""")
    assert "secret" not in "".join(stored)
    page.go_back()
    expect(page.locator("#check-sources")).to_contain_text("mine.csv")
    page.context.unroute(RUNTIME)
    page.locator("a.language").click()
    page.wait_for_url(f"{site.url}check/")
    settings = saved(page)["settings"]
    assert (settings["label"], settings["prevalence"]) == ("secret", 0.01)
    assert page.evaluate("caches.keys()") == []


def test_a_runtime_that_does_not_arrive_is_said(page, site):
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.goto(f"{site.url}en/check/")
    choose(page, BASIC)
    expect(page.locator("#check-problem")).to_contain_text("could not finish")
    expect(page.locator("#check-progress-bar")).to_be_hidden()


@pytest.mark.parametrize(("folder", "scheme", "width"), [("", "dark", 375), ("en/", "light", 1280)])
def test_a_report_is_accessible_and_fits_the_screen(new_page, site, folder, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    page.context.route(RUNTIME, lambda route: None)
    page.goto(f"{site.url}{folder}check/")
    page.locator("#check-example").click()
    page.locator("#check-more summary").click()
    expect(status(page)).not_to_be_empty()
    results = Axe().run(page, context="#check-tool")
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_both_languages_share_one_runtime(site):
    assert len(list(site.folder.rglob("*.wasm"))) == 1


@pytest.mark.parametrize("folder", ["", "en/"])
def test_every_warning_links_to_a_heading_that_exists(site, folder):
    for link in set(WORDING["links"].values()):
        page, anchor = link.split("#")
        assert f'id="{anchor}"' in (site.folder / folder / page / "index.html").read_text("utf-8"), link
