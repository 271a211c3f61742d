# %% Import the libraries / ライブラリを読み込む
from lightgbm import LGBMClassifier
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split

MISS_COST = 20

# %% Split the rows and train / データを分けて学習する
X, y = make_classification(
    n_samples=20_000, n_features=20, n_informative=8, weights=[0.9, 0.1], random_state=42
)
X_train, X_rest, y_train, y_rest = train_test_split(X, y, train_size=2_500, stratify=y, random_state=42)
X_valid, X_test, y_valid, y_test = train_test_split(
    X_rest, y_rest, train_size=1_250, stratify=y_rest, random_state=42
)
model = LGBMClassifier(random_state=0, n_jobs=1, verbose=-1).fit(X_train, y_train)


# %% Fit a sigmoid to the log-odds of the validation rows / 検証データの対数オッズにシグモイドを当てはめる
def log_odds(rows):
    return model.predict(rows, raw_score=True).reshape(-1, 1)


sigmoid = LogisticRegression().fit(log_odds(X_valid), y_valid)

# %% Count the cost on the test rows / テストデータでコストを数える
raw = model.predict_proba(X_test)[:, 1]
calibrated = sigmoid.predict_proba(log_odds(X_test))[:, 1]
threshold = 1 / (1 + MISS_COST)
rules = {
    "flag all": raw >= 0,
    "0.5": raw >= 0.5,
    "formula, raw": raw >= threshold,
    "formula, calibrated": calibrated >= threshold,
}
for name, flagged in rules.items():
    tn, fp, fn, tp = confusion_matrix(y_test, flagged).ravel()
    print(f"{name}: missed {fn}, false alarms {fp}, cost {MISS_COST * fn + fp}")
