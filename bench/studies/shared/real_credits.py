"""What each real data set's positives are, and whom it comes from, as its documentation records it."""

from typing import NamedTuple

from bench.presentation.language import Text


class Credit(NamedTuple):
    positive: Text
    credit: Text
    merged: bool = False
    """Whether a table of more than two classes was made binary."""


_NASA = Text("NASA Metrics Data Program, via PROMISE", "NASA Metrics Data Program（PROMISE経由）")
_NASH = Text(
    "Nash, Sellers, Talbot, Cawthorn & Ford (1994), via KEEL",
    "Nash, Sellers, Talbot, Cawthorn & Ford (1994)（KEEL経由）",
)
_MALERBA = Text("Donato Malerba, via KEEL", "Donato Malerba（KEEL経由）")
_FLIGHTS = Text(
    "US Bureau of Transportation Statistics; weather from the Iowa Environmental Mesonet",
    "米国運輸統計局。気象はIowa Environmental Mesonet",
)
_DEFECT = Text("software module with a defect", "欠陥のあるソフトウェアモジュール")

CREDITS = {
    "caravan": Credit(
        Text("bought caravan insurance", "キャンピングトレーラー保険の購入者"),
        Text("Sentient Machine Research; van der Putten & van Someren (2000)"),
    ),
    "nass-cds": Credit(
        Text("died in a car crash", "自動車事故の死亡者"),
        Text("NHTSA; Meyer & Finney (2005)"),
    ),
    "lending-club": Credit(
        Text("loan in default or late", "貸し倒れや延滞になった融資"),
        Text("Lending Club"),
    ),
    "hmda": Credit(
        Text("mortgage denied", "否決された住宅ローン"),
        Text("Munnell, Tootell, Browne & McEneaney (1996)"),
    ),
    "credit": Credit(
        Text("bad credit status", "信用状態が不良の顧客"),
        Text(
            "Creator not recorded; shared by Lluís A. Belanche Muñoz and Gaston Sanchez",
            "作成者の記録なし。Lluís A. Belanche MuñozとGaston Sanchezが公開",
        ),
    ),
    "nwtco": Credit(
        Text("Wilms tumour relapsed", "ウィルムス腫瘍の再発"),
        Text("National Wilms Tumor Study; Breslow & Chatterjee (1999)"),
    ),
    "flchain": Credit(
        Text("died during follow-up", "追跡期間中の死亡"),
        Text("A. Dispenzieri, T. Therneau; Kyle et al. (2006)"),
    ),
    "email": Credit(Text("spam", "迷惑メール"), Text("David Diez")),
    "stackoverflow": Credit(
        Text("developer who works remotely", "リモートで働く開発者"),
        Text("Stack Overflow Developer Survey; Julia Silge"),
    ),
    "health-insurance": Credit(
        Text("has no health insurance", "医療保険の未加入者"),
        Text("Medical Expenditure Panel Survey (1996); Perry & Rosen (2004)"),
    ),
    "kc1": Credit(_DEFECT, _NASA),
    "pc1": Credit(_DEFECT, _NASA),
    "pima": Credit(
        Text("has diabetes", "糖尿病の患者"),
        Text(
            "National Institute of Diabetes and Digestive and Kidney Diseases, via KEEL",
            "米国国立糖尿病・消化器・腎疾病研究所（KEEL経由）",
        ),
    ),
    "ada": Credit(
        Text("high income", "高所得者"),
        Text(
            "US Census Bureau; Ronny Kohavi, Barry Becker; via the Agnostic Learning challenge",
            "米国国勢調査局。Ronny Kohavi, Barry Becker（Agnostic Learningコンペ経由）",
        ),
    ),
    "satimage": Credit(
        Text("damp grey soil in a satellite image", "衛星画像の湿った灰色土"),
        Text(
            "Ashwin Srinivasan; labelled by Karen Hall; via UCI",
            "Ashwin Srinivasan。ラベル付けはKaren Hall（UCI経由）",
        ),
        merged=True,
    ),
    "page-blocks": Credit(
        Text("block of a page that is not text", "文書中の文字以外の領域"),
        _MALERBA,
        merged=True,
    ),
    "yeast": Credit(
        Text("yeast protein of class ME2", "ME2に分類される酵母タンパク質"),
        Text("Kenta Nakai, via KEEL", "Kenta Nakai（KEEL経由）"),
        merged=True,
    ),
    "wine-quality": Credit(
        Text("red wine rated 4", "評価が4の赤ワイン"),
        Text(
            "Cortez, Cerdeira, Almeida, Matos & Reis (2009), via KEEL",
            "Cortez, Cerdeira, Almeida, Matos & Reis (2009)（KEEL経由）",
        ),
        merged=True,
    ),
    "abalone": Credit(
        Text("abalone with 17 rings, against 7 to 10", "輪紋が17本のアワビ（陰性は7〜10本）"),
        _NASH,
        merged=True,
    ),
    "abalone-19": Credit(Text("abalone with 19 rings", "輪紋が19本のアワビ"), _NASH, merged=True),
    "page-blocks-5": Credit(
        Text("block of a page of class 5, a kind of image", "文書中のクラス5（画像の一種）の領域"),
        _MALERBA,
        merged=True,
    ),
    "diamonds": Credit(
        Text("diamond of the worst clarity, I1", "クラリティが最低ランク（I1）のダイヤモンド"),
        Text("Creator not recorded; shared with ggplot2", "作成者の記録なし。ggplot2に同梱"),
        merged=True,
    ),
    "late-loans": Credit(
        Text("loan over 15 days late, or charged off", "16日以上の延滞か貸し倒れになった融資"),
        Text("Lending Club, via OpenIntro", "Lending Club（OpenIntro経由）"),
        merged=True,
    ),
    "bird-strikes": Credit(
        Text("wildlife strike that shut an engine down", "エンジン停止に至った鳥などとの衝突"),
        Text("US Federal Aviation Administration, via OpenIntro", "米国連邦航空局（OpenIntro経由）"),
        merged=True,
    ),
    "flights-cancelled": Credit(Text("flight that never left", "欠航した便"), _FLIGHTS),
    "flights-late": Credit(
        Text("flight that left over three hours late", "出発が3時間を超えて遅れた便"), _FLIGHTS
    ),
    "flights-diverted": Credit(
        Text("flight that left but has no arrival delay on record", "出発したのに到着遅延の記録がない便"),
        _FLIGHTS,
    ),
}
