from xml.etree import ElementTree

from bench.site.finishing.sitemap import sitemap

ROOT = "https://example.org/a&b/"


def entries(xml):
    return {
        url.findtext("{*}loc"): {link.get("hreflang"): link.get("href") for link in url.findall("{*}link")}
        for url in ElementTree.fromstring(xml)
    }


def test_each_page_names_the_versions_that_exist():
    costs = {"ja": f"{ROOT}costs/", "en": f"{ROOT}en/costs/"}
    assert entries(sitemap(ROOT, {"ja": ["costs/"], "en": ["costs/", "manual/"]})) == {
        costs["ja"]: costs,
        costs["en"]: costs,
        f"{ROOT}en/manual/": {"en": f"{ROOT}en/manual/"},
    }


def test_without_an_address_it_is_empty():
    assert entries(sitemap(None, {"ja": [""], "en": [""]})) == {}
