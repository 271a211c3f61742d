# %% Import the libraries / ライブラリを読み込む
from lightgbm import LGBMClassifier
from sklearn.datasets import make_classification
from sklearn.metrics import f1_score, recall_score
from sklearn.model_selection import train_test_split

import bench

# %% Make five classes and train a model / 5クラスのデータを作って学習する
shares = [0.63, 0.24, 0.08, 0.035, 0.015]
X, y = make_classification(6_000, n_informative=8, n_classes=5, weights=shares, random_state=42)
X_train, X_rest, y_train, y_rest = train_test_split(X, y, test_size=0.5, stratify=y, random_state=42)
X_valid, X_test, y_valid, y_test = train_test_split(
    X_rest, y_rest, test_size=0.8, stratify=y_rest, random_state=42
)
model = LGBMClassifier(num_leaves=8, reg_lambda=5, random_state=0, n_jobs=1, verbose=-1).fit(X_train, y_train)

# %% Choose the rule on the validation rows / 検証データで判定ルールを選ぶ
rule = bench.choose_rule(y_valid, model.predict_proba(X_valid), classes=model.classes_)
print(rule)

# %% Compare once on the test rows / テストデータで一度だけ比べる
predictions = {"argmax": model.predict(X_test), "rule": rule.predict(model.predict_proba(X_test))}
for name, predicted in predictions.items():
    macro, micro = (f1_score(y_test, predicted, average=average) for average in ("macro", "micro"))
    print(f"{name}: macro-F1 {macro:.3f}, accuracy {micro:.3f}")
    print("  recall of each class:", recall_score(y_test, predicted, average=None).round(2))
