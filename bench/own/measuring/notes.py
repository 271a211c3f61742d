"""What the columns of a lab's records mean."""

COLUMNS = {
    "repeat": ("The round of cross-validation.", "交差検証の何回目か。"),
    "seed": ("The split, counted from 0.", "分割の番号（0始まり）。"),
    "rule": (
        "default: 0.5, or the likeliest class. tuned: chosen without the test rows. nothing, everything: "
        "flags so, with no model. final, for a floor: the threshold that the trained model takes.",
        "defaultは0.5（多クラスでは確率が最大のクラス）、tunedはテストデータを使わずに選んだもの。nothingと"
        "everythingは、モデルを使わず全件を陰性、陽性とした場合です。"
        "finalは、下限を守るときに学習済みモデルが使うしきい値です。",
    ),
    "class": (
        "The class, counted from 0 along `classes` in lab.toml. With two classes, 1 is the positive one.",
        "クラスの番号（lab.tomlのclassesの順、0始まり）。2クラスでは1が陽性です。",
    ),
    "value": ("The objective's metric on the test rows.", "テストデータでの、目的とする指標の値。"),
    "merit": (
        "How well the objective is met on the rows that chose the threshold. Higher is better.",
        "しきい値を選んだデータでの、目的の達成度。大きいほど良い値です。",
    ),
    "cost": ("The cost of the mistakes, a test row.", "テストデータ1件あたりの、誤りのコスト。"),
    "skipped": ("Why the remedy could not be applied, if so.", "対策を適用できなかった場合の理由。"),
    "floor": (
        "The target if the rows can promise it, or else the highest that they can. 0 if there is none.",
        "保証できる場合は目標値、できない場合は保証できる最大の値。どちらもなければ0。",
    ),
    "lacking": (
        "What there is too little of to promise the target, if anything.",
        "目標を保証するために足りないもの（ある場合）。",
    ),
    "part": ("The last split's test rows, or the other rows.", "最後の分割のテストデータか、それ以外か。"),
    "label": ("1 for the class to find, and 0 for any other.", "見つけたいクラスが1、それ以外が0。"),
    "score": ("The mean of several neighbouring scores.", "近いスコア数件の平均。"),
    "weight": ("The rows with those scores, by their weights.", "そのスコアの件数（重みつき）。"),
    "rows": ("The number of rows.", "件数。"),
    "share": ("The class's share, by the rows' weights.", "そのクラスの割合（重みつき）。"),
    "effective": (
        "So many independent rows of equal weight would tell as much.",
        "独立で重みの等しいデータに換算した件数。",
    ),
    "column": (
        "The column, counted from 0 along [columns] in lab.toml.",
        "列の番号（lab.tomlの[columns]の順、0始まり）。",
    ),
    "telling_power": (
        "The balanced accuracy with which that column alone tells the class.",
        "その列だけでクラスを当てたときのバランス精度。",
    ),
    "gives_away": (
        "1 if that column, or a part of its values, all but tells the class.",
        "その列（または一部の値）でクラスがほぼ決まる場合は1。",
    ),
    "importance": (
        "How far ROC-AUC falls on the test rows when that column is shuffled.",
        "テストデータでその列をシャッフルしたときの、ROC-AUCの低下幅。",
    ),
    "file": ("Always 0: a lab has one file.", "常に0（ファイルは1つです）。"),
    "first": ("The first day, if the rows are dated.", "最初の日付（日付がある場合）。"),
    "last": ("The last day, if the rows are dated.", "最後の日付（日付がある場合）。"),
    "unlabelled": (
        "Rows left out for no label, or a weight of 0.",
        "ラベルがない、または重みが0で除いた件数。",
    ),
    "interpolated": ("Rows left out as interpolations of others.", "ほかの行の補間とみなして除いた件数。"),
    "oversampled": ("Copies of a rare class's rows, left out.", "少数派クラスの複製とみなして除いた件数。"),
    "copies": ("Rows that repeat another, and stay with it.", "ほかの行と重複し、同じ側に置いた件数。"),
    "undated": (
        "Rows without a time, which count as the earliest.",
        "日時がなく、最も古いものとして扱った件数。",
    ),
}
