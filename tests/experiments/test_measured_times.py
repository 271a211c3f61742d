import pandas as pd

from bench.experiments.running.verify import TOLERANCE, compare_tables


def test_a_measured_time_is_not_compared_and_its_neighbours_are():
    recorded = pd.DataFrame({"seed": [1], "cpu_seconds": [0.5], "f1": [0.5], "seconds_late": [0.5]})
    fresh = recorded.assign(cpu_seconds=2.0, f1=0.6, seconds_late=2.0)
    differences = compare_tables("toy.csv", recorded, fresh, ["seed"], TOLERANCE)
    assert [each.column for each in differences] == ["f1", "seconds_late"]
