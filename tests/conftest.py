import csv
import shutil

import pytest
from hypothesis import settings

from bench.experiments.lab import Lab
from tests.blog import write_blog
from tests.checkout import Checkout, labs_unloaded

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture
def lab(tmp_path):
    """A copy of the checkout with a small study, `toy`, for running the command in real processes."""
    with Checkout.copy_to(tmp_path / "lab") as lab:
        yield lab


@pytest.fixture(scope="session")
def written_blog(tmp_path_factory):
    """The folder of a small blank lab, which no test may change."""
    return write_blog(tmp_path_factory.mktemp("blog"))


@pytest.fixture
def blog(written_blog, tmp_path):
    """A copy of it."""
    return Lab.find(start=shutil.copytree(written_blog, tmp_path / "blog"))


@pytest.fixture(scope="module", autouse=True)
def no_lab_left_loaded():
    with labs_unloaded():
        yield


@pytest.fixture(autouse=True)
def usual_field_limit():
    """It is one setting for the whole process, and some data packages raise it."""
    csv.field_size_limit(131_072)
