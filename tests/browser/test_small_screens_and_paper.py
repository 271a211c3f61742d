"""The claims on a phone, and folds on paper."""

from tests.browser.survey import PHONE

FOLDS = "folds => folds.map(fold => fold.open)"


def test_on_a_phone_a_claims_checks_are_read_without_scrolling_or_narrow_columns(new_page, site):
    page = new_page(viewport=PHONE)
    page.goto(f"{site.url}en/claims/#costs-formula-cuts-the-bill")
    scroller = page.locator(":target .scroll")
    assert scroller.evaluate("each => each.scrollWidth - each.clientWidth") == 0
    what, found = (scroller.locator(f"tbody {cell}").first.bounding_box() for cell in ("th", "td"))
    assert what["width"] > 0.9 * scroller.bounding_box()["width"]
    assert found["y"] >= what["y"] + what["height"]


def test_printing_opens_no_fold_and_closes_none(page, site):
    page.goto(f"{site.url}en/costs/")
    folds = page.locator("details.fold")
    folds.nth(1).locator("> summary").click()
    on_screen = folds.evaluate_all(FOLDS)
    assert sum(on_screen) == 1
    folds.evaluate_all(f"all => addEventListener('beforeprint', () => (window.printed = ({FOLDS})(all)))")
    page.pdf(page_ranges="1")
    assert page.evaluate("window.printed") == folds.evaluate_all(FOLDS) == on_screen
