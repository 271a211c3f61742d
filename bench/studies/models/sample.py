# %% Import the libraries / ライブラリを読み込む
import numpy as np
from lightgbm import LGBMClassifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import average_precision_score, f1_score, precision_recall_curve
from sklearn.model_selection import train_test_split

# %% Make data with 0.5% positives, and split it / 陽性0.5%のデータを作って分割する
X, y = make_classification(n_samples=40_000, n_informative=8, weights=[0.995], flip_y=0, random_state=0)
X_train, X_rest, y_train, y_rest = train_test_split(X, y, test_size=0.5, stratify=y, random_state=0)
X_valid, X_test, y_valid, y_test = train_test_split(
    X_rest, y_rest, test_size=0.5, stratify=y_rest, random_state=0
)

# %% Declare the four models / 比べる4つのモデルを用意する
weight = np.sum(y_train == 0) / np.sum(y_train == 1)
regularised = {"num_leaves": 8, "reg_lambda": 5}
settings = {
    "default": {},
    "default+weight": {"scale_pos_weight": weight},
    "regularised": regularised,
    "regularised+weight": {**regularised, "scale_pos_weight": weight},
}

# %% Give each its own threshold, then compare / それぞれのしきい値を調整してから比べる
print(f"prevalence {y_test.mean():.4f}")
print("model               PR-AUC  F1 at 0.5  tuned F1  mean score")
for name, each in settings.items():
    model = LGBMClassifier(**each, random_state=0, force_col_wise=True, n_jobs=1, verbose=-1)
    model.fit(X_train, y_train)
    precision, recall, thresholds = precision_recall_curve(y_valid, model.predict_proba(X_valid)[:, 1])
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    chosen = thresholds[f1[:-1].argmax()]

    scores = model.predict_proba(X_test)[:, 1]
    at_half, tuned = f1_score(y_test, scores >= 0.5), f1_score(y_test, scores >= chosen)
    pr_auc = average_precision_score(y_test, scores)
    print(f"{name:18} {pr_auc:7.3f} {at_half:10.3f} {tuned:9.3f} {scores.mean():11.4f}")

# %% Recalibrate the last model on the validation set / 最後のモデルを検証データで較正する
calibrated = CalibratedClassifierCV(FrozenEstimator(model), method="sigmoid").fit(X_valid, y_valid)
print(f"mean score after calibration {calibrated.predict_proba(X_test)[:, 1].mean():.4f}")
