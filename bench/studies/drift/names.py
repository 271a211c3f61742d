"""What readers see of drift's policies, data sets and settings."""

from typing import NamedTuple

from bench.presentation.language import Text
from bench.studies.shared.real_credits import CREDITS

NAMES = {
    "flights-cancelled": Text("cancelled flights", "航空便の欠航"),
    "flights-late": Text("late flights", "航空便の遅延"),
    "covid-tests": Text("COVID tests", "COVIDの検査"),
    "bird-effects": Text("bird strikes", "バードストライク"),
    "hotel-children": Text("hotel stays", "ホテルの宿泊"),
    "email": Text("spam", "迷惑メール"),
    "unemployment": Text("unemployment", "失業"),
    "policy": Text("policy", "運用の方法"),
    "keep": Text("keep", "据え置き"),
    "share": Text("fixed share", "割合を固定"),
    "estimated": Text("estimated prevalence", "推定陽性率で補正"),
    "known": Text("known prevalence", "真の陽性率で補正"),
    "rechoose": Text("choose again", "選び直し"),
    "refit-all": Text("refit on all", "全期間で再学習"),
    "refit-recent": Text("refit on recent", "直近で再学習"),
    "hindsight": Text("hindsight", "事後の最適値"),
    "method": Text("forecast", "見積もり方"),
    "random": Text("random split", "ランダム分割"),
    "ordered": Text("time split", "時系列分割"),
    "replay": Text("replay (check --time)", "過去の再現（check --time）"),
    "synthetic": Text("synthetic", "合成データ"),
    "steady": Text("no change", "変化なし"),
    "inputs": Text("inputs", "入力"),
    "relation": Text("relation", "入力と正解の関係"),
    "period": Text("period", "期間"),
    "delay": Text("periods without labels", "ラベルの遅れ（期間数）"),
    "held": Text("held", "的中率"),
    "met": Text("met the period's own interval", "その期間の区間と重なった割合"),
    "width": Text("mean width", "区間の幅の平均"),
    "expected": Text("F1 expected", "見積もったF1"),
    "delivered": Text("F1 delivered", "実際のF1"),
    "error": Text("mean error, either way", "誤差の絶対値の平均"),
    "estimated_prevalence": Text("estimated prevalence", "推定した陽性率"),
    "excess": Text("expected less delivered", "見積もり − 実際"),
    "flagged": Text("share flagged", "陽性と判定した割合"),
    "history": Text("periods in the file", "ファイル内の期間の数"),
    "labelled_to": Text("last labelled period", "ラベルのある最後の期間"),
    "window": Text("periods that choose a threshold", "しきい値を選ぶ期間の数"),
    "late": Text("periods by which late labels lag", "ラベルが遅れる期間の数"),
    "Dated": Text("real, dated", "日付のある実データ"),
    "Drifting": Text("synthetic, drifting", "変化を加えた合成データ"),
    "data.shift": Text("what changes", "変化させるもの"),
    "data.steady_to": Text("last steady period", "変化が始まる前の最後の期間"),
    "data.period_rows": Text("synthetic cases a period", "合成データの1期間の件数"),
    "data.intercept": Text("intercept of the log odds", "対数オッズの切片"),
    "data.slope": Text("slope of the log odds", "対数オッズの傾き"),
    "data.last_odds": Text("prevalence: last odds over the first", "陽性率の変化（最後のオッズの倍率）"),
    "data.last_offset": Text("inputs: last offset (SD)", "入力の変化（最後のずれ、標準偏差）"),
    "data.last_degrees": Text("relation: last angle (degrees)", "関係の変化（最後の角度、度）"),
    "split.trained_from": Text("first training period", "学習に使う最初の期間"),
    "split.trained_to": Text("last training period", "学習に使う最後の期間"),
    "split.labelled_to": Text("last labelled period", "ラベルのある最後の期間"),
}


class About(NamedTuple):
    positive: Text
    period: Text
    credit: Text
    dropped: Text


_MONTH = Text("month", "1か月")
_WEEK = Text("week", "1週間")


def _flights(name: str) -> About:
    dropped = Text(
        "what is known only after departure, and what identifies a flight or its destination",
        "出発後に分かる列と、便や行き先を特定する列",
    )
    return About(CREDITS[name].positive, _MONTH, CREDITS[name].credit, dropped)


ABOUT = {
    "flights-cancelled": _flights("flights-cancelled"),
    "flights-late": _flights("flights-late"),
    "covid-tests": About(
        Text("a person's first test is positive", "初回の検査で陽性だった人"),
        _WEEK,
        Text("Amrom E. Obstfeld, via medicaldata", "Amrom E. Obstfeld（medicaldata経由）"),
        Text("identifiers, and what the laboratory measures later", "IDと、検査室であとから分かる列"),
    ),
    "bird-effects": About(
        Text("wildlife strike that affected the flight", "運航に影響した鳥などとの衝突"),
        Text("half-year", "半年"),
        CREDITS["bird-strikes"].credit,
        Text(
            "remarks, birds seen, and names of species, operators, aircraft and states",
            "備考、鳥の目撃数と、鳥の種類・運航会社・機種・州の名前",
        ),
    ),
    "hotel-children": About(
        Text("hotel stay with a child", "子ども連れの宿泊"),
        _MONTH,
        Text("Antonio, de Almeida & Nunes (2019)"),
        Text(
            "what is settled after booking, and names of agents, companies and countries",
            "予約後に決まる列と、代理店・会社・国の名前",
        ),
    ),
    "email": About(CREDITS["email"].positive, _WEEK, CREDITS["email"].credit, Text("nothing else", "なし")),
    "unemployment": About(
        Text("respondent who is unemployed", "失業中の回答者"),
        Text("survey, every other year", "隔年の調査1回"),
        Text("US General Social Survey, via stevedata", "米国総合的社会調査（stevedata経由）"),
        Text("income, and the detailed occupation code", "所得と、細かい職業コード"),
    ),
}
