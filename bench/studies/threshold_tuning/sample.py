# %% Import the libraries / ライブラリを読み込む
import numpy as np
from lightgbm import LGBMClassifier
from sklearn.datasets import make_classification
from sklearn.metrics import confusion_matrix, f1_score, precision_recall_curve
from sklearn.model_selection import train_test_split

# %% Split into training, validation and test rows / 学習・検証・テストの3つに分ける
X, y = make_classification(
    n_samples=5_000, n_features=20, n_informative=8, weights=[0.9, 0.1], random_state=42
)
X_train, X_rest, y_train, y_rest = train_test_split(X, y, test_size=0.5, stratify=y, random_state=42)
X_valid, X_test, y_valid, y_test = train_test_split(
    X_rest, y_rest, test_size=0.5, stratify=y_rest, random_state=42
)
model = LGBMClassifier(random_state=0, n_jobs=1, verbose=-1).fit(X_train, y_train)

# %% Choose the threshold on the validation rows / 検証データでしきい値を選ぶ
precision, recall, thresholds = precision_recall_curve(y_valid, model.predict_proba(X_valid)[:, 1])
f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
chosen = thresholds[f1[:-1].argmax()]

# %% Compare once on the test rows / テストデータで一度だけ比べる
scores = model.predict_proba(X_test)[:, 1]
for name, threshold in {"default": 0.5, "tuned": chosen}.items():
    flagged = scores >= threshold
    tn, fp, fn, tp = confusion_matrix(y_test, flagged).ravel()
    print(f"{name}: threshold {threshold:.8f}, F1 {f1_score(y_test, flagged):.3f}")
    print(f"  found {tp}, missed {fn}, false alarms {fp}")
