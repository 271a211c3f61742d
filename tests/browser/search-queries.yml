# What readers might type, and the pages that answer it: one of them must be among the first three results.
# Model-labelled. The search has been adjusted to each set's misses, so they guard it and overstate what a new query finds.
tuning:
  en:
    slip:
      SMOTTE: remedies
      treshold tuning: threshold-tuning
      calibraton: costs
      undersampeling: remedies
      confusion matirx: accuracy-trap
      acuracy paradox: accuracy-trap
      cross validaton: cross-validation
      mutliclass: multi-class
      xgbost: models
    question:
      does SMOTE work: remedies
      why is accuracy misleading?: accuracy-trap
      how do I pick a threshold: threshold-tuning guide
      how many positive examples do I need: sample-size
      should I use class weights or oversampling?: remedies
      what if false negatives are more expensive: costs
      will my threshold still work next month: drift
      which metric should I use for imbalanced data: guide accuracy-trap
      my model predicts only the majority class: accuracy-trap
      can I upload my own csv: check
      are my probabilities calibrated: costs
    synonym:
      leakage: remedies cross-validation
      AUPRC: accuracy-trap
      downsampling: remedies
      optimal cut-off: threshold-tuning
      cost-sensitive learning: costs
      k-fold: cross-validation
      concept drift: drift
      multiclass: multi-class
      hyperparameters: models
      scale_pos_weight: models remedies
      Platt scaling: costs
      small dataset: sample-size
      real-world datasets: real-data
      regularization: models
      thresholds: threshold-tuning
    mixed:
      ＳＭＯＴＥ: remedies
      しきい値 tuning: threshold-tuning
      prauc: accuracy-trap
  ja:
    slip:
      SMOTTE: remedies
      キャリブレーシヨン: costs
      アンダーサンプリグ: remedies
      混合行列: accuracy-trap
      再現律: accuracy-trap
      敷居値の調整: threshold-tuning
      オーバーサンプリンク: remedies
    question:
      SMOTEは効果があるのか: remedies
      正解率が高いのに使えないのはなぜ: accuracy-trap
      しきい値はどうやって決めればいいですか: threshold-tuning guide
      陽性は何件あれば足りますか: sample-size
      見逃しのコストが大きいときはどうする: costs
      どの指標を使えばいい？: guide accuracy-trap
      時間がたつと精度が落ちる: drift
      3クラス以上のときはどうする: multi-class
    synonym:
      評価指標: accuracy-trap guide
      リーク: remedies cross-validation
      AUPRC: accuracy-trap
      ダウンサンプリング: remedies
      クロスバリデーション: cross-validation
      サンプルサイズ: sample-size
      確率校正: costs
      マルチクラス: multi-class
      ハイパーパラメーター: models
      いきち: threshold-tuning
    particles:
      クラスの重み: remedies
      閾値の決め方: threshold-tuning guide
      不均衡データの対策: remedies guide
      適合率と再現率の違い: accuracy-trap
      確率を較正する: costs
      実データでの結果: real-data
      交差検証で閾値を選ぶ: cross-validation
    mixed:
      SMOTE効果: remedies
      threshold調整: threshold-tuning
      class_weight 使い方: remedies
      LightGBMのパラメータ: models
      ｷｬﾘﾌﾞﾚｰｼｮﾝ: costs
      accuracy 罠: accuracy-trap
      すもーと: remedies
held-out:
  en:
    slip:
      oversamplng: remedies
      precison and recal: accuracy-trap
      isotonic regresion: costs
      thershold: threshold-tuning
      random forrest: models
      smaple size: sample-size
    question:
      is 0.5 a good cutoff?: threshold-tuning
      why does my classifier get 99% accuracy but zero recall: accuracy-trap
      should I balance my training data: remedies guide
      how do I guarantee 90% recall: sample-size
      what happens when the fraud rate changes in production: drift costs
      how to tune a threshold without a validation set: cross-validation
      is ROC AUC ok for rare events: accuracy-trap real-data
      what settings should I use for LightGBM: models
    synonym:
      rebalancing: remedies
      misclassification costs: costs
      operating point: threshold-tuning
      macro average: multi-class
      out-of-fold predictions: cross-validation
      model monitoring: drift
      type II error: accuracy-trap costs
      Youden index: threshold-tuning
      benchmark data sets: real-data
    mixed:
      f1score threshold: threshold-tuning
      較正 curve: costs
  ja:
    slip:
      リサンプリンング: remedies
      正解立: accuracy-trap
      ランダムフォレスト設定: models
      交差検正: cross-validation
      lightgmb: models
    question:
      オーバーサンプリングはしたほうがいいですか: remedies
      予測が全部0になってしまう: symptoms accuracy-trap
      検証データが少ないときの注意点は？: sample-size cross-validation
      本番で陽性の割合が変わったらどうなる: drift costs
      自分のデータで試したい: check
    synonym:
      カットオフ値: threshold-tuning
      重み付け: remedies
      データドリフト: drift
      損失を最小化: costs
      マクロ平均: multi-class
      PR曲線: accuracy-trap models
    particles:
      少数派のデータを増やす: remedies
      コストからしきい値を求める: costs
      混同行列の見方: accuracy-trap
      多クラスでの不均衡: multi-class
      テストデータでしきい値を選ぶと: threshold-tuning
    mixed:
      F1最大化: threshold-tuning
      XGBoost不均衡: models
      recallが低い: symptoms accuracy-trap threshold-tuning
      calibration方法: costs
      ＲＯＣ－ＡＵＣとＰＲ－ＡＵＣ: accuracy-trap real-data
second:
  en:
    slip:
      imbalenced classes metric: accuracy-trap guide
      clas wieghts: remedies models
      calibrration plot: costs
      stratifed kfold: cross-validation
      data drfit: drift
      regularisaton: models
      flase positives cost: costs
      macor f1: multi-class
    question:
      is it wrong to oversample before splitting?: remedies
      why did SMOTE make my precision worse: remedies
      what is a good PR AUC: accuracy-trap
      how do I change the threshold in sklearn: threshold-tuning guide cross-validation
      I only have 20 fraud cases: sample-size guide
      we can only review 100 alerts a day: guide
      how often should I retrain: drift
      does undersampling bias the predicted probabilities: remedies costs
      LightGBM gives AUC 0.5 on rare class: symptoms models
      which is better, XGBoost or random forest?: models
      same patient in train and test: cross-validation
      how to set thresholds for three classes: multi-class
      how much is a missed fraud worth: costs
      can I trust my F1 score: sample-size
    synonym:
      null accuracy baseline: accuracy-trap
      sensitivity and specificity: accuracy-trap threshold-tuning glossary
      expected value framework: costs
      Bayes optimal threshold: costs
      GroupKFold: cross-validation
      label shift: drift costs
      logit adjustment: multi-class
      synthetic minority oversampling: remedies
      class_weight balanced: remedies models
      bootstrap CI: sample-size methods
      early stopping: models
      TunedThresholdClassifierCV: cross-validation threshold-tuning
      anomaly detection threshold: threshold-tuning guide
      backtesting: drift
  ja:
    slip:
      不均衝データ 評価: accuracy-trap guide
      クロスバリデーシヨン: cross-validation
      ダウンサンプリン: remedies
      適合律: accuracy-trap glossary
      ドリフと: drift
      xgboots: models
      しきい地: threshold-tuning
    question:
      分割の前にSMOTEをかけてもいい？: remedies
      PR-AUCはいくつなら良いのか: accuracy-trap
      陽性が20件しかない: sample-size guide
      1日100件しか確認できない: guide
      モデルはいつ再学習すべきか: drift
      アンダーサンプリング後の確率を補正したい: remedies costs
      同じ患者が学習とテストに入っている: cross-validation
      再現率を90%以上にしたい: sample-size guide
      0.5で切っていいの？: threshold-tuning
      誤検知を減らすには: threshold-tuning costs guide
    synonym:
      コスト考慮型学習: costs
      層化抽出: cross-validation glossary
      感度と特異度: accuracy-trap threshold-tuning glossary
      期待損失: costs
      共変量シフト: drift
      不均衡データ 前処理: remedies
      異常検知 閾値: threshold-tuning guide
      グリッドサーチ: models
    particles:
      重みを付けると確率はどうなる: remedies models
      少ないデータでの閾値: sample-size cross-validation
      クラスが多いときの平均の取り方: multi-class
      ラベルが遅れて届く: drift
      正解率では駄目な理由: accuracy-trap
    mixed:
      scale_pos_weightの決め方: models
      macroF1 改善: multi-class
      LightGBM 不均衡 学習しない: models
      predict_probaの閾値変更: threshold-tuning guide
      CVで閾値最適化: cross-validation
      csvを診断: check
