"""The check page, the explorer and search in Firefox and WebKit. Only `make test-browsers` runs this."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import bench
from tests.browser.test_explorer import counts
from tests.predictions import kinds


def program(*names):
    """Named outright, or Selenium would download one."""
    found = next(filter(None, map(shutil.which, names)), None)
    return str(found) if found else pytest.fail(f"{names[0]} is not on PATH.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Reader:
    def __init__(self, driver, root):
        self.driver, self.root = driver, root

    def open(self, path):
        self.driver.get("about:blank")
        self.driver.get(self.root + path)

    def until(self, condition):
        return WebDriverWait(self.driver, 60).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def read(self, selector, what="textContent"):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each[arguments[1]])"
        return self.driver.execute_script(script, selector, what)

    def sees(self, selector):
        script = "const { top } = arguments[0].getBoundingClientRect(); return top >= 0 && top < innerHeight"
        return self.driver.execute_script(script, self.find(selector))

    def type(self, selector, text):
        self.find(selector).clear()
        self.find(selector).send_keys(text)


@pytest.fixture(scope="module", params=[firefox, webkit])
def reader(request, site):
    with request.param() as driver:
        driver.set_window_size(1200, 950)
        yield Reader(driver, site.url)


@pytest.mark.parametrize(("root", "language"), [("", "ja"), ("en/", "en")])
def test_the_check_page_gives_pythons_threshold_for_a_file(reader, tmp_path, root, language):
    (tmp_path / "mine.csv").write_text(kinds.BASIC)
    report = str(bench.assess(kinds.Y, kinds.P, lang=language))
    reader.open(f"{root}check/")
    reader.until(reader.find("#check-tool").is_displayed)
    reader.find("#check-file").send_keys(str(tmp_path / "mine.csv"))
    reader.until(lambda: reader.read("#check-report svg.panel"))
    (status,) = reader.read("#check-status")
    assert any(map(str.isdigit, status))
    assert "".join(status.split()) in "".join(report.split())
    assert reader.read("#check-problem") == [""]

    reader.driver.execute_script("document.querySelector('a.term').click()")
    reader.until(lambda: "/glossary/" in reader.driver.current_url)
    reader.driver.back()
    reader.until(lambda: reader.read("#check-status") == [status])


def test_the_explorer_follows_a_drag_and_a_typed_cost_but_not_the_wheel(reader):
    reader.open("en/threshold-tuning/?share=0.1&model=lightgbm#explorer")
    plot = reader.find(".explorer-plot")
    reader.until(plot.is_displayed)
    left = -round(0.3 * plot.size["width"])
    ActionChains(reader.driver).click_and_hold(plot).move_by_offset(left, 0).release().perform()
    reader.until(lambda: "threshold=" in reader.driver.current_url)
    threshold = float(*reader.read("[name=threshold]", "value"))
    assert threshold == pytest.approx(0.2, abs=0.01)
    fn, _, _, fp = expected = counts(threshold, "test")
    assert reader.read("[data-part=test] [data-count]") == [f"{each:,}" for each in expected]

    for cost in (200, 2.5):
        reader.type("[name=cost]", str(cost))
        assert reader.read("[data-row=test] [data-metric=cost]") == [f"{cost * fn + fp:,g}"]

    reader.find("[name=cost]").click()
    top = reader.driver.execute_script("return scrollY")
    ActionChains(reader.driver).scroll_from_origin(
        ScrollOrigin.from_element(reader.find("[name=cost]")), 0, 100
    ).perform()
    reader.until(lambda: reader.driver.execute_script("return scrollY") != top)
    assert reader.read(".explorer [type=number]", "valueAsNumber") == [2.5, threshold]


@pytest.mark.parametrize(("root", "query"), [("en/", "does SMOTTE work"), ("", "クラスの重み")])
def test_search_finds_the_article(reader, root, query):
    reader.open(f"{root}?q={query}")
    firsts = ".md-search-result__item:nth-child(-n + 3) > a:first-child"
    reader.until(lambda: f"{reader.root}{root}remedies/" in reader.read(firsts, "href"))


def test_a_hit_opens_its_section_and_the_other_language_keeps_it(reader):
    reader.open("en/threshold-tuning/")
    heading = reader.read("#rules")[0].removesuffix("#")
    reader.find(".md-search__input").click()
    reader.find(".md-search__input").send_keys(heading)
    best = ".md-search-result__item:first-child > a[href$='#rules']"
    reader.until(lambda: reader.read(best))
    reader.find(".md-search__input").send_keys(Keys.ENTER)
    reader.until(lambda: reader.sees("#rules"))

    reader.driver.execute_script("document.getElementById('design').scrollIntoView()")
    reader.until(lambda: not reader.find(".md-search__overlay").is_displayed())
    reader.find("a.language").click()
    reader.until(lambda: reader.driver.current_url == f"{reader.root}threshold-tuning/#design")
    reader.until(lambda: reader.sees("#design"))
