"""The groups of real data sets, and what readers are told of each set's columns and rows."""

from bench.presentation.language import Text
from bench.studies.shared.real import MILD_SETS, RARE_SETS, REAL_SETS

SET_GROUPS = {"real": REAL_SETS, "rare": RARE_SETS, "mild": MILD_SETS}

_IDENTIFIER = Text("identifier", "識別子")
_AFTERWARDS = Text("known only with or after the outcome", "結果と同時か、そのあとにしか分からない")
_FOLLOW_UP = Text("gives away the length of follow-up", "追跡期間の長さが分かってしまう")
_MANY_LEVELS = Text("too many categories for so few positives", "陽性の件数に対してカテゴリが多すぎる")
_CENSORED = Text(
    "Censored: follow-up differs in length, so a negative is a person with no event by the last contact.",
    "打ち切りがあります。追跡期間は人によって違い、陰性は最後の確認時点でイベントがなかった人です。",
)
_FLIGHTS = ("flights-cancelled", "flights-late", "flights-diverted")

DROPPED: dict[str, dict[tuple[str, ...], Text]] = {
    "nass-cds": {
        ("injSeverity",): _AFTERWARDS,
        ("caseid",): _IDENTIFIER,
        ("weight",): Text("sampling weight, no property of the crash", "抽出ウェイトで、事故の属性ではない"),
    },
    "hmda": {
        ("insurance",): Text(
            "mortgage insurance is refused along with the loan",
            "住宅ローン保険の拒否は、融資の否決と一緒に決まる",
        )
    },
    "nwtco": {
        ("seqno",): _IDENTIFIER,
        ("edrel",): _AFTERWARDS,
        ("in.subcohort",): Text("marks a sample drawn later", "あとから抽出した標本の目印"),
        ("study",): _FOLLOW_UP,
    },
    "flchain": {("futime", "chapter"): _AFTERWARDS, ("sample.yr",): _FOLLOW_UP},
    "email": {("time",): Text("timestamp, nearly an identifier", "送信時刻で、ほぼ識別子になる")},
    "late-loans": {
        ("balance", "paid_total", "paid_principal", "paid_interest", "paid_late_fees"): _AFTERWARDS,
        ("issue_month",): _FOLLOW_UP,
        ("emp_title", "state", "sub_grade"): _MANY_LEVELS,
        ("annual_income_joint", "verification_income_joint", "debt_to_income_joint"): Text(
            "empty but for joint applications", "共同申し込み以外は空欄"
        ),
    },
    "bird-strikes": {
        ("remarks",): _AFTERWARDS,
        ("species",): Text("may be identified only afterwards", "事後に特定された可能性がある"),
        ("birds_seen",): Text("mostly empty", "大半が空欄"),
        ("opid", "operator", "atype", "state", "date"): _MANY_LEVELS,
    },
    **{
        name: {
            ("arr_time", "air_time"): _AFTERWARDS,
            ("tailnum",): Text("missing only for cancelled flights", "欠航便でだけ欠損する"),
            ("year", "day", "time_hour", "flight"): _IDENTIFIER,
            ("dest",): _MANY_LEVELS,
            ("sched_dep_time", "minute"): Text(
                "the scheduled hour stands for them", "出発予定の時間帯で代用"
            ),
        }
        for name in _FLIGHTS
    },
}
"""The columns that are no features, besides the outcome, and why."""

NOTES = {
    "nass-cds": Text(
        "Rows are not weighted, so deaths are far commoner here than in the crashes that the survey stands "
        "for. People in one crash stay on one side of a split.",
        "ウェイトを使っていないため、死亡の割合は調査の母集団よりかなり高くなっています。"
        "同じ事故の乗員は、分割の同じ側に入れます。",
    ),
    "nwtco": _CENSORED,
    "flchain": _CENSORED,
    "lending-club": Text(
        "Censored: a loan that is still being paid on time counts as a negative.",
        "打ち切りがあります。遅れずに返済中の融資は陰性として数えます。",
    ),
    "late-loans": Text(
        "Censored: most loans are still being paid, and count as negatives.",
        "打ち切りがあります。大半の融資は返済中で、陰性として数えます。",
    ),
    "pima": Text(
        "Impossible zeros, such as a blood pressure of 0, are left as they are.",
        "血圧0のようなありえない値も、そのまま使います。",
    ),
    "ada": Text(
        "Its categories come as unnamed indicator columns, so SMOTENC takes each on its own.",
        "カテゴリが名前のないダミー変数に分かれているため、SMOTENCは各列を別々に扱います。",
    ),
    "bird-strikes": Text(
        "A report that records no effect counts as a negative.",
        "運航への影響の記録がない報告は陰性として数えます。",
    ),
    **dict.fromkeys(
        _FLIGHTS,
        Text(
            "Joined with the airport's weather in the hour before. A storm hits a whole day, so the flights "
            "of one day stay on one side of a split.",
            "出発空港の前の時間帯の気象を結合しています。悪天候はその日の便にまとめて影響するため、"
            "同じ日の便は分割の同じ側に入れます。",
        ),
    ),
}
