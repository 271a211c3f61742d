"""Nothing is lost, whatever happens to a run. Every fault here befalls a real process."""

import os
import pickle
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest

from bench.experiments.records import read_records
from bench.experiments.records.store import recover
from tests.checkout import TOY_FITS, contents, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")


def workers_of(process):
    return [int(pid) for pid in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


FAULTS = {
    "ctrl-c": lambda process: os.killpg(process.pid, signal.SIGINT),
    "sigkill": lambda process: process.kill(),
    "dead-worker": lambda process: os.kill(workers_of(process)[0], signal.SIGKILL),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_killed_run_leaves_the_old_records_and_the_next_goes_on(finished, undisturbed, fault):
    shutil.rmtree(finished.cache)
    finished.edit("records/toy.json", '"revision": 1', '"revision": 0')
    old = contents(finished.data)
    process = finished.start_toy("--jobs", 2)
    wait_until(lambda: len(finished.cached()) >= 3)
    workers = workers_of(process)
    FAULTS[fault](process)
    output = finished.finish(process, ok=False)

    assert ("A worker process died" in output) == (fault == "dead-worker")
    wait_until(lambda: not any(map(is_running, workers)))
    assert contents(finished.data) == old
    kept = len(finished.cached())
    assert f"{TOY_FITS - kept} fitted, {kept} from the cache" in finished.run_toy()
    assert contents(finished.data) == contents(undisturbed.data)


KILLED_WRITER = """
import os, signal, sys
from pathlib import Path
from bench.experiments.records.store import replace_files

folder, source, steps = Path(sys.argv[1]), Path(sys.argv[2]), [int(sys.argv[3])]
files = {path.name: path.read_bytes() for path in source.glob("toy*")}

def die_in_time(event, arguments):
    if event in ("open", "os.rename", "os.rmdir", "os.mkdir") and ".toy." in str(arguments[0]):
        steps[0] -= 1
        if steps[0] < 0:
            os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(die_in_time)
replace_files(folder, "toy", files)
"""


def test_a_writer_killed_at_any_step_leaves_the_old_records_or_the_new(finished, tmp_path):
    old = shutil.copytree(finished.data, tmp_path / "old")
    finished.edit("bench/studies/toy/experiment.py", "range(16)", "range(1, 4)")
    finished.run_toy()
    seen = []
    for step in range(50):
        folder = shutil.copytree(old, tmp_path / f"step-{step}")
        writer = finished.spawn(sys.executable, "-c", KILLED_WRITER, folder, finished.data, str(step))
        writer.communicate()
        files = read_records("toy", [folder]).files
        seen.append([contents(old), contents(finished.data)].index(files))
        recover(folder, "toy")
        assert contents(folder) == files
        assert not list(folder.glob(".toy*"))
        if writer.returncode == 0:
            break
    assert seen == sorted(seen)
    assert min(seen.count(0), seen.count(1)) >= 3


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_damaged_cache_entries_are_refitted_and_never_run(finished, undisturbed, tmp_path):
    cut, emptied, flipped, pickled, swapped, other, *_ = finished.cached()
    cut.write_bytes(cut.read_bytes()[:-100])
    emptied.write_bytes(b"")
    content = bytearray(flipped.read_bytes())
    content[len(content) // 2] ^= 1
    flipped.write_bytes(content)
    pickled.write_bytes(pickle.dumps(Trap(tmp_path / "sprung")))
    swapped.write_bytes(other.read_bytes())
    shutil.rmtree(finished.data)

    assert f"5 fitted, {TOY_FITS - 5} from the cache" in finished.run_toy()
    assert contents(finished.data) == contents(undisturbed.data)
    assert not (tmp_path / "sprung").exists()


def test_a_failed_fit_is_named_and_neither_cached_nor_recorded(finished, undisturbed):
    finished.edit("bench/studies/toy/experiment.py", "rows=1500", "rows=1500 if seed != 7 else 3")
    output = finished.run_toy(ok=False)
    assert re.search(r"The fit that failed: Fit\(data=Synthetic\(rows=3, share=0.2, seed=7", output)
    assert contents(finished.data) == contents(undisturbed.data)
    assert len(finished.cached()) == TOY_FITS


def test_two_runs_at_once_damage_nothing(lab, undisturbed):
    for process in [lab.start_toy("--jobs", 1), lab.start_toy("--jobs", 1)]:
        lab.finish(process)
    assert contents(lab.data) == contents(undisturbed.data)
    assert len(lab.cached()) == TOY_FITS


@pytest.mark.parametrize("flag", ["data", "cache"])
def test_a_folder_that_cannot_be_written_is_named_before_any_fit(finished, undisturbed, flag):
    getattr(finished, flag).chmod(0o555)
    # Root ignores permissions unless it gives up that right.
    prefix = (
        ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override") if os.getuid() == 0 else ()
    )
    output = finished.run_toy("--fresh", ok=False, prefix=prefix)
    assert (
        f"Cannot write to {getattr(finished, flag)}: Permission denied. Name another folder with --{flag}"
        in output
    )
    assert "Running" not in output
    assert contents(finished.data) == contents(undisturbed.data)
