import re
import warnings
from itertools import cycle, product

import numpy as np
import pytest
from playwright.sync_api import expect

from bench.decision.inputs import InputWarning
from tests.reader import SEVERAL_CLASSES, TWO_CLASSES, paste

QUESTIONS = {
    "errors": ["both", "costs", "floor", "precision", "capacity", "classes"],
    "classes": ["two", "several", "labels"],
    "cases": ["separate", "grouped", "dated"],
    "positives": ["few", "some", "many"],
    "probabilities": ["no", "yes"],
}
OBJECTIVES = {
    "two": ["f1", "cost", "recall", "precision", "budget", "youden"],
    "several": ["macro-f1", "cost", "recall", "precision", "budget", "balanced-accuracy"],
    "labels": ["f1", "cost", "recall", "precision", "budget", "youden"],
}


def answer(page, **answers):
    for question, value in answers.items():
        page.locator(f"input[name={question}][value={value}]").check()


def answer_at_once(page, **answers):
    """For a test that goes through many answers, and has no need of a real pointer."""
    selectors = [f"input[name={question}][value={value}]" for question, value in answers.items()]
    page.evaluate("all => all.forEach(each => document.querySelector(each).click())", selectors)


def answers_of(page):
    return dict(page.locator("form.guide").evaluate("form => [...new FormData(form)]"))


def script(page):
    return page.locator(".answer .lines code").inner_text()


@pytest.mark.parametrize("language", ["", "en/"])
def test_without_a_script_any_answers_leave_one_sentence_and_their_own_advice(new_page, site, language):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site.url}{language}guide/")
    advice, sentence = page.locator(".advice:visible"), page.locator(".verdict p:visible")
    everything = advice.count()
    assert sentence.count() == 1
    assert all(each.locator("a.evidence").count() for each in advice.all())
    for question, values in QUESTIONS.items():
        for value in values:
            answer(page, **{question: value})
            shown = page.locator(f".advice[data-{question}]:visible").all()
            assert all(value in each.get_attribute(f"data-{question}").split() for each in shown)
            assert sentence.count() == 1
    assert 0 < advice.count() <= len(QUESTIONS)
    page.locator("[type=reset].md-button").click()
    assert advice.count() == everything


def test_the_script_and_the_command_carry_the_objective_that_was_chosen(page, site):
    page.goto(f"{site.url}en/guide/")
    for classes, errors in product(QUESTIONS["classes"], QUESTIONS["errors"]):
        answer_at_once(page, errors=errors, classes=classes)
        objective = OBJECTIVES[classes][QUESTIONS["errors"].index(errors)]
        assert re.findall(r'objective="(.*?)"', script(page)) == [objective]
        [command] = page.locator(".advice:not([data-cases]) code:visible", has_text="check FILE").all()
        named = re.search(r"--objective (\S+)|--(cost)s", command.inner_text())
        assert (named[named.lastindex] if named else "f1") == objective


def test_the_script_of_any_answers_runs_and_does_what_was_asked(page, site):
    """The goal and the kind of cases set separate lines, so not every pair of them is run."""
    page.goto(f"{site.url}en/guide/")
    pairs = zip(QUESTIONS["errors"], cycle(QUESTIONS["cases"]))
    for classes, (errors, cases) in product(QUESTIONS["classes"], list(pairs)):
        probabilities = "yes" if errors in ("both", "capacity", "classes") else "no"
        answer_at_once(page, errors=errors, classes=classes, cases=cases, probabilities=probabilities)
        code = script(page).replace("verbose=-1", "verbose=-1, n_estimators=5")
        assert ("groups=groups" in code, "times=times" in code) == (cases == "grouped", cases == "dated")
        if classes == "labels":
            code = f"y = np.column_stack([y == 1, y == 2]).astype(int)\n{code}"
        with warnings.catch_warnings(action="ignore", category=InputWarning):  # few rows promise no floor
            names = paste(code, TWO_CLASSES if classes == "two" else SEVERAL_CLASSES, rows=1_200)
        assert names["decisions"].shape == (len(names["X_new"]), *names["y"].shape[1:])
        if errors == "capacity" and classes != "labels":
            assert names["scores"][names["to_review"]].tolist() == sorted(names["scores"])[::-1][:10]
        if probabilities == "yes":
            labels = names["y"]
            shares = labels.mean(axis=0) if classes == "labels" else np.bincount(labels) / len(labels)
            assert np.allclose(names["probabilities"].mean(axis=0), shares, atol=0.05)


@pytest.mark.parametrize("language", ["", "en/"])
def test_no_line_of_the_script_runs_out_of_its_box_or_is_wrapped_around_a_comment(page, site, language):
    page.goto(f"{site.url}{language}guide/")
    code = page.locator(".answer .lines code")
    assert not re.search(r"= \(\n|\n\)  #", code.text_content())
    for errors, classes in product(QUESTIONS["errors"], QUESTIONS["classes"]):
        answer_at_once(page, errors=errors, classes=classes, probabilities="yes")
        assert code.evaluate("code => code.scrollWidth - code.clientWidth") == 0, script(page)


def test_the_copy_button_takes_the_script_that_is_shown(new_page, site):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{site.url}guide/?errors=capacity&probabilities=yes")
    page.locator(".answer .lines button").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == script(page).strip()
    assert "to_review" in paste(copied, rows=600)
    assert "youden" not in copied


def test_answers_survive_a_reload_back_and_a_change_of_language(page, site):
    given = {"errors": "floor", "cases": "dated", "positives": "few"}
    page.goto(f"{site.url}en/guide/")
    answer(page, **given)
    page.reload()
    assert answers_of(page) == given
    page.locator(".advice:visible a.evidence").first.click()
    page.wait_for_url("**/claims/**")
    page.go_back()
    assert answers_of(page) == given
    page.locator("a.language").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    page.wait_for_load_state()
    assert answers_of(page) == given
    page.locator("[type=reset].md-button").click()
    page.reload()
    assert answers_of(page) == {}


def test_an_address_with_an_unknown_answer_keeps_the_others(page, site):
    page.goto(f"{site.url}en/guide/?errors=%22%5D&cases=grouped")
    assert answers_of(page) == {"cases": "grouped"}
    assert "groups=groups" in script(page)
