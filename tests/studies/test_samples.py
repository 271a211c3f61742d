import re

from bench.experiments.catalog import all_studies


def test_no_samples_output_depends_on_the_number_of_cores():
    """LightGBM adds up in an order that depends on its threads, and an unstable model magnifies that."""
    samples = [path for study in all_studies().values() for path in study.folder.glob("sample.py")]
    models = [each for path in samples for each in re.findall(r"LGBMClassifier\(.*", path.read_text("utf-8"))]
    assert models
    assert [each for each in models if "n_jobs=1" not in each] == []
