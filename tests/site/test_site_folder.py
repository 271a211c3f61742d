"""A build loses nothing: neither files that it did not write, nor the old site."""

import signal
from pathlib import Path

import pytest

from bench.errors import LabError
from bench.site.building.site_folder import added_files, replace_site, workshop


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def publish(site, files):
    with workshop(site) as folder:
        write(folder / "new", files)
        replace_site(site, folder / "new", spare=folder / "old")


def held(site):
    paths = (path for path in site.rglob("*") if path.is_file() and path.name != ".imbalance-lab")
    return {path.relative_to(site).as_posix(): path.read_text() for path in paths}


OLD = {"index.html": "old", "gone/index.html": "old", "en/index.html": "old"}
NEW = {"index.html": "new", "en/index.html": "new"}
THEIRS = {"CNAME": "example.org", "en/slides.pdf": "mine", "gone/notes.txt": "mine"}


@pytest.fixture
def site(tmp_path):
    publish(tmp_path / "site", OLD)
    write(tmp_path / "site", THEIRS)
    return tmp_path / "site"


def test_only_what_a_build_wrote_is_replaced(site):
    publish(site, NEW)
    assert held(site) == NEW | THEIRS
    assert added_files(site) == sorted(THEIRS)


def test_a_file_of_theirs_in_the_way_is_refused(site):
    with pytest.raises(LabError, match=r"No build wrote .*slides\.pdf"):
        publish(site, NEW | {"en/slides.pdf": "new"})
    assert held(site) == OLD | THEIRS


def test_nothing_is_written_through_a_link_to_a_folder_of_theirs(site, tmp_path):
    write(tmp_path / "talks", {"index.html": "mine"})
    (site / "talks").symlink_to(tmp_path / "talks")
    with pytest.raises(LabError, match=r"No build wrote .*talks,"):
        publish(site, NEW | {"talks/index.html": "new"})
    assert held(tmp_path / "talks") == {"index.html": "mine"}


def test_a_site_of_the_released_version_keeps_what_may_be_theirs(site):
    (site / ".imbalance-lab").write_text("")
    publish(site, NEW)
    assert held(site) == OLD | NEW | THEIRS


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


def full_disk():
    raise OSError("No space left on device")


@pytest.mark.parametrize("step", range(len(OLD) + len(NEW)))
@pytest.mark.parametrize(
    ("mishap", "error", "left"), [(ctrl_c, KeyboardInterrupt, NEW), (full_disk, OSError, OLD)]
)
def test_a_swap_that_is_cut_short_leaves_one_whole_site(site, monkeypatch, step, mishap, error, left):
    rename, steps = Path.rename, iter(range(100))

    def rename_unluckily(source, target):
        if next(steps) == step:
            mishap()
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename_unluckily)
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with pytest.raises(error):
            publish(site, NEW)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert held(site) == left | THEIRS
    assert not list(site.glob(".building-*"))


def test_what_a_killed_build_left_is_cleared(site):
    write(site, {".building-x/lock": "", ".building-x/ja/index.html": "half"})
    publish(site, NEW)
    assert held(site) == NEW | THEIRS
