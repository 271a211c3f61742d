"""Files from which nothing can be learned, though a careless split says otherwise. And honest ones."""

import uuid

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import ADASYN, SMOTE, RandomOverSampler

from bench.errors import LabError
from bench.own import read_problem

MEMORY = 'Model("near", make=KNeighborsClassifier(3), inputs="scaled")'
IMPORTS = "from sklearn.neighbors import KNeighborsClassifier"


@pytest.fixture
def random():
    return np.random.default_rng(3)


def noise(random, rows, share=0.15):
    table = pd.DataFrame(random.normal(size=(rows, 4)).round(3), columns=list("abcd"))
    return table.assign(bought=1 * (random.random(rows) < share))


def honest(random, rows=1500, strength=1.6):
    table = noise(random, rows)
    return table.assign(bought=1 * (random.logistic(size=rows) < strength * (table.a - 1.5) + table.b))


def assert_nothing_is_learned(shop):
    shop.run(MEMORY, imports=IMPORTS)
    r = shop.findings
    assert not r.has_skill
    assert r.runs(r.best).average_precision.mean() < r.chance + 0.12


NAMES = {
    "customer": lambda random, size: [f"C{each:04}" for each in range(size)],
    "contact": lambda random, size: [f"someone{each}@example.org" for each in random.permutation(size)],
    "ref": lambda random, size: [str(uuid.UUID(int=int(each))) for each in random.integers(2**62, size=size)],
    "who": lambda random, size: ["".join(random.choice(list("abcdefgh"), 7)) for _ in range(size)],
    "k": lambda random, size: random.choice(10**6, size, replace=False),
    "患者番号": lambda random, size: np.arange(size),
}


@pytest.mark.parametrize(
    ("name", "people", "each"),
    [(name, 150, 6) for name in NAMES] + [("who", 50, 20), ("customer", 600, 2), (None, 150, 6)],
)
def test_an_entity_that_repeats_stays_on_one_side(shop, random, name, people, each):
    table = noise(random, people, 0.25).assign(**{name: NAMES[name](random, people)} if name else {})
    person = random.permutation(np.repeat(np.arange(people), random.integers(1, 2 * each, people)))
    table = table.iloc[person].assign(d=random.normal(size=person.size) / 10)
    if name not in (None, "customer"):  # so that only the id tells
        table[list("abc")] += random.normal(size=(person.size, 3)) / 20
    shop.new(table)
    problem = read_problem(shop.root)
    for seen, unseen in problem.folds(problem.data.load()):
        assert not set(person[seen]) & set(person[unseen])


@pytest.mark.parametrize(("name", "is_someone"), [("C4207", True), ("guest", False), ("C0000", False)])
def test_an_id_that_holds_much_of_the_file_is_one_customer_or_none(shop, random, name, is_someone):
    customers = [*(f"C{each}" for each in random.integers(1, 300, 600)), *[name] * 300]
    shop.new(noise(random, 900).assign(customer=customers), "--group", "customer")
    assert np.unique(read_problem(shop.root).data.load().groups[600:]).size == (1 if is_someone else 300)


SPELLINGS = {
    "serial": lambda days: (days - pd.Timestamp("1899-12-30")).days,
    "digits": lambda days: days.strftime("%Y%m%d"),
    "hours": lambda days: (days + pd.to_timedelta(np.arange(days.size) % 24, unit="h")).strftime("%Y%m%d%H"),
    "unix": lambda days: (days - pd.Timestamp("1970-01-01")).total_seconds().astype(int),
    "gaps": lambda days: days.strftime("%Y-%m-%d").where(np.arange(days.size) % 50 > 0, "unknown"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_positives_that_cluster_on_days_are_tested_on_later_days(shop, random, spelling):
    day = random.integers(100, size=1500)
    table = noise(random, 1500, np.where(random.random(100) < 0.15, 0.6, 0.03)[day])
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(day, unit="D")
    assert "tested on later rows" in shop.new(table.assign(date=SPELLINGS[spelling](days)))
    assert_nothing_is_learned(shop)


@pytest.mark.parametrize("name", ["day", "k"])
def test_days_that_are_only_counted_stay_together(shop, random, name):
    day = random.integers(100, size=1500)
    shop.new(noise(random, 1500, np.where(random.random(100) < 0.15, 0.6, 0.03)[day]).assign(**{name: day}))
    assert shop.settings.source.together == (name,)


@pytest.mark.parametrize("own", ["ticket", "seconds"])
@pytest.mark.parametrize("coarse", [False, True])
def test_rows_entered_twice_stay_together_whatever_tells_them_apart(shop, random, own, coarse):
    once = noise(random, 500, 0.25)
    once = once.assign(**{name: random.integers(12, size=500) for name in "abcdef"}) if coarse else once
    apart = random.choice(900_000, 800, replace=False) if own == "ticket" else random.random(800).round(5)
    shop.new(pd.concat([once, once[:300]]).assign(**{own: apart}))
    groups = read_problem(shop.root).data.load().groups
    assert (groups[:300] == groups[500:]).all()


@pytest.mark.parametrize("times", [2, 8])
def test_copies_with_noise_stay_together(shop, random, times):
    case = np.repeat(np.arange(250), times)
    table = noise(random, 250, 0.25).iloc[case].reset_index(drop=True)
    table[list("abcd")] += random.normal(size=(case.size, 4)) / 100
    shop.new(table)
    groups = pd.Series(read_problem(shop.root).data.load().groups)
    assert groups.groupby(case).nunique().eq(1).mean() > 0.95  # a few lie too near another case to tell
    assert groups.nunique() > 230


def test_oversampled_copies_count_once(shop, random):
    table = noise(random, 600, 0.1)
    rows, labels = RandomOverSampler(random_state=0).fit_resample(table[list("abcd")], table.bought)
    shop.new(rows.assign(bought=labels))
    assert_nothing_is_learned(shop)
    assert shop.findings.size("rows") == table.bought.sum()


@pytest.mark.parametrize(
    ("of_positives", "of_negatives", "otherwise"),
    [(0.85, 0, None), (0.85, 0, 0), (0.3, 0, None), (0.85, 0.005, None), (0, 0.85, None)],
)
def test_a_column_filled_in_afterwards_is_left_out(shop, random, of_positives, of_negatives, otherwise):
    table = noise(random, 1200, 0.1)
    filled = random.random(1200) < np.where(table.bought, of_positives, of_negatives)
    said = shop.new(table.assign(refund=np.where(filled, random.integers(5, 500, 1200), otherwise)))
    assert "'refund' gives the label away" in said
    assert list(shop.settings.source.features) == list("abcd")


@pytest.mark.parametrize(
    "kind", ["status", "flag", "score", "few amounts", "rare amounts", "settled", "code"]
)
def test_a_column_that_may_be_the_outcome_stops_it_until_a_flag_settles_that(shop, random, kind):
    table = noise(random, 1200, 0.1)
    shown = (table.bought == 1) & (random.random(1200) < 0.7)
    table["late one"] = {
        "status": np.where(
            shown, random.choice(["refunded", "disputed"], 1200), random.choice(["open", "paid"], 1200)
        ),
        "flag": 1 * shown,
        "few amounts": shown * random.choice([10, 20, 50], 1200),
        "rare amounts": shown * random.choice([0, 0, 0, 0, 10, 50], 1200),
        "settled": np.where((table.bought == 0) & (random.random(1200) < 0.85), "paid", "open"),
        "code": np.where(shown, 2, random.choice([1, 3, 4], 1200)),
        "score": table.bought + random.normal(size=1200) / 20,
    }[kind]
    with pytest.raises(LabError, match=r"--drop 'late one'.*--keep 'late one'"):
        shop.new(table)
    shop.new(table, "--keep", "late one", "--lang", "en")
    shop.run()
    assert shop.findings.giveaways == ["late one"]
    if kind == "status":
        assert "One column alone all but tells the label: “late one”" in shop.answers()


@pytest.mark.parametrize(("sampler", "decimals"), [(SMOTE, 12), (SMOTE, 2), (ADASYN, 4)])
def test_interpolated_rows_stop_it_and_can_be_left_out(shop, random, sampler, decimals):
    table = noise(random, 400, 0.1)
    rows, labels = sampler(random_state=0).fit_resample(table[list("abcd")], table.bought)
    resampled = rows.round(decimals).assign(bought=labels).sample(frac=1, random_state=0)
    with pytest.raises(LabError, match="--interpolated drop"):
        shop.new(resampled)
    shop.new(resampled, "--interpolated", "drop", "--positive", "1")
    assert_nothing_is_learned(shop)
    assert shop.findings.size("rows") == pytest.approx(table.bought.sum(), rel=0.2)


def test_a_column_filled_in_for_every_class_but_the_ordinary_one_is_left_out(shop, random):
    table = noise(random, 600).assign(bought=random.choice(list("xyz"), 600, p=[0.7, 0.2, 0.1]))
    said = shop.new(table.assign(a=table.a.where((table.bought != "x") & (random.random(600) < 0.8))))
    assert "'a' gives the label away" in said


def test_keep_makes_a_measurement_of_numbers_that_pass_for_dates(shop, random):
    shop.new(honest(random, 300).assign(k=random.integers(40_000, 45_000, 300)), "--keep", "k")
    assert (shop.settings.source.time, shop.settings.source.features["k"]) == (None, "number")


def test_next_months_file_is_checked_too(shop, random):
    table = honest(random, 600).assign(customer=NAMES["customer"](random, 600))
    shop.new(table)
    later = table.assign(d=random.normal(size=600), c=table.c + 1)
    pd.concat([table, later]).to_csv(shop.root / "data/visits.csv", index=False)
    groups = read_problem(shop.root).data.load().groups
    assert (groups[:600] == groups[600:]).all()

    table.assign(c=table.c.where(table.bought == 1)).to_csv(shop.root / "data/visits.csv", index=False)
    with pytest.raises(LabError, match=r'keep = \["c"\]'):
        shop.run()


def categories(random):
    town = random.integers(120, size=3000)
    table = honest(random, 3000).assign(
        town=[f"town of {chr(97 + each % 26) * (1 + each // 26)}" for each in town]
    )
    return table.assign(bought=table.bought | (random.random(3000) < random.beta(0.5, 6, 120)[town]))


HONEST = {
    "strong": lambda random: honest(random, strength=8),
    "rounded": lambda random: honest(random, 4000, strength=5).round(1),
    "ratings": lambda random: honest(random).round(),
    "strong rating": lambda random: noise(random, 1500).pipe(
        lambda table: table.assign(a=(table.a + 3 * table.bought).round())
    ),
    "yes or no": lambda random: honest(random).pipe(lambda table: 1 * (table > 0)),
    "categories": categories,
    "on a few levels": lambda random: honest(random).pipe(
        lambda table: table.assign(a=table.a.round(), b=table.b.round())
    ),
    "common value": lambda random: honest(random, 4000).pipe(
        lambda table: table.assign(c=table.c.clip(-1.1).round(4))
    ),
    "often blank": lambda random: honest(random).pipe(
        lambda table: table.assign(c=table.c.where(table.a > 1))
    ),
}


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_file_goes_through_as_it_is(shop, random, name):
    table = HONEST[name](random)
    shop.new(table)
    rows = read_problem(shop.root).data.load()
    assert set(rows.features) == set(table) - {"bought"}
    assert (rows.groups, len(rows.labels)) == (None, len(table))


def test_a_dated_file_keeps_its_signal_and_an_unsplittable_date_is_left_out(shop, random, tmp_path):
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(365, size=1500), unit="D")
    table = honest(random).assign(ordered=days, joined=days - pd.Timedelta(days=400), export="2025-01-01")
    shop.new(table)
    shop.run()
    assert (shop.settings.source.time, shop.findings.recommends) == ("ordered", True)

    shop.root = tmp_path / "two-days"
    said = shop.new(honest(random).assign(date=random.choice(["2024-01-01", "2024-02-01"], 1500)))
    assert "'date' is left out" in said


def test_a_block_of_identical_rows_weighs_as_the_rows_that_it_is(shop, random):
    table = honest(random, 2000)
    block = pd.DataFrame(0, range(1000), table.columns).assign(a=1.2, bought=1 * (random.random(1000) < 0.02))
    shop.new(pd.concat([table, block]))
    shop.run()
    r = shop.findings
    positives = 1000 * (table.bought.sum() + block.bought.sum()) / 3000
    assert r.per_thousand("tp") + r.per_thousand("fn") == pytest.approx(positives, rel=0.01)
    assert r.runs(r.best).threshold.std() < 0.05
