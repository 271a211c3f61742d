# %% Import the libraries / ライブラリを読み込む
from lightgbm import LGBMClassifier
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.metrics import average_precision_score, confusion_matrix
from sklearn.model_selection import train_test_split

# %% Make the data (labels must be 0 and 1, with 1 the minority) / データを作る（ラベルは0と1、少数派が1）
X, y = make_classification(
    n_samples=20_000,
    n_features=20,
    n_informative=8,
    n_redundant=2,
    n_clusters_per_class=1,
    class_sep=0.8,
    flip_y=0,
    weights=[0.99, 0.01],
    random_state=42,
)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=42)
print(f"test rows: {len(y_test)}, positives: {y_test.sum()}, prevalence: {y_test.mean():.3f}")

# %% Count first, then read the metrics / まず件数を数え、それから指標を読む
models = {
    "dummy": DummyClassifier(strategy="most_frequent"),
    "LightGBM": LGBMClassifier(random_state=42, n_jobs=1, verbose=-1),
}
for name, model in models.items():
    scores = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
    tn, fp, fn, tp = confusion_matrix(y_test, scores >= 0.5, labels=[0, 1]).ravel()
    precision = f"{tp / (tp + fp):.3f}" if tp + fp else "undefined"
    print(f"{name}: found {tp}, missed {fn}, false alarms {fp}")
    print(f"  accuracy {(tp + tn) / len(y_test):.4f}, recall {tp / (tp + fn):.3f}")
    print(f"  precision {precision}, PR-AUC {average_precision_score(y_test, scores):.3f}")
