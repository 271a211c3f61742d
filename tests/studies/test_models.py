import numpy as np

from bench.experiments.lab import Lab
from bench.experiments.records import read_records
from bench.presentation.chart import Chart
from bench.reporting.loading import load_report


def test_in_the_figure_of_the_weight_the_round_mark_is_no_weight_at_half_and_the_leftmost():
    """As its caption and its description say."""
    lab, chart = Lab.find(), Chart()
    load_report(lab.studies["models"], read_records("models", lab.data), "en").weight_figure(chart)
    assert [each.label for each in chart.legend if each.look.marker == "o"] == ["0.5, no remedy"]
    for panel in chart.panels:
        marks = {line.get_marker(): line.get_xdata() for line in panel.axes.lines}
        assert (marks.pop("o") < np.min(list(marks.values()), axis=0)).all()
