# The engine's words: the English, then its translation. To translate them for your lab, copy this file to
# templates/LANGUAGE/words.yml and replace what follows each colon. Keep each %s and %d.
# What you delete stays in English.

# The menu, header and footer
Start here: はじめに
Articles: 記事
Reference: 資料
Manual: マニュアル
Home: ホーム
Menu: メニュー
Languages: 言語
Source code: ソースコード
Feed: フィード
Switch to dark mode: ダークモードに切り替える
Switch to light mode: ライトモードに切り替える
The articles’ results are computed from recorded experiments.: 記事の結果は、すべて実験の記録から計算しています。
"%s licence.": "%sライセンス。"
Page not found: ページが見つかりません
The address may be mistyped, or the page may have moved.: アドレスが間違っているか、ページが移動した可能性があります。
Go to the %s home page: "%sのホームへ"

# An article
This page has not been translated yet. It is shown in %s.: このページはまだ翻訳されていないため、%sで表示しています。
The articles of this lab, computed from recorded experiments.: 実験の記録から計算した記事の一覧です。
Link to this section: この節へのリンク
Link to this table: この表へのリンク
Link to this figure: この図へのリンク
Back to note %d in the text: 本文の注%dに戻る
evidence: 根拠
no longer holds: 不成立
The records behind this page were made on %s (UTC) with %s.: このページの実験記録は、%s（UTC）に%sを使って作成しました。
The code that made them was not checked.: 記録を作成したコードとの照合はしていません。
They were not checked against %s, which was absent when the site was built.: サイトの生成時に%sがなかったため、このファイルとの照合はしていません。
These conditions are generated from the code that ran. Every other setting is its library's default.: 以下の条件は、実行したコードから自動で生成しています。記載のない設定は各ライブラリのデフォルト値です。
The runs behind %s. %s: "%sの実験条件。%s"
Its columns: 列の説明
library: ライブラリ
version: バージョン
none: なし
", ": 、
"%s and %s": "%s、%s"

# Samples and notebooks
Output: 実行結果
Open it as a notebook: ノートブックで見る
Download %s.py: "%s.pyをダウンロード"
Download the notebook: ノートブックをダウンロード
Download the script: スクリプトをダウンロード
"This needs Imbalance Lab:": 実行にはImbalance Labが必要です。
in a clone of Imbalance Lab: Imbalance Labをクローンしたフォルダで実行
"Notebook: %s": ノートブック：%s
The sample from “%s”, with its real output.: 「%s」のサンプルコードと、実際の出力です。
The sample from “%s”, with its real output, to read or download.: 「%s」のサンプルコードと実際の出力です。ダウンロードして実行できます。

# The page of claims
Claims: 主張と根拠
Every claim, with its evidence: 主張と根拠の一覧
Each conclusion on this site, the numbers it was tested against, and the records they came from.: このサイトのすべての結論について、確認に使った数値と、もとになった実験記録をまとめています。
Each conclusion on this site is also a test. Whenever the site is built, the comparisons below are made again on the records, the saved results of every run. One that fails stops the site from being published. Open a claim to see its numbers and download its records.: このサイトでは、すべての結論を自動でテストしています。ビルドのたびに以下の条件を実験記録と照らし合わせ、1つでも成り立たなければ公開を止めます。各項目を開くと、数値を確認したり、実験記録をダウンロードしたりできます。
The claims keep the text true to the records; they need not be hypotheses fixed in advance. Intervals are not adjusted for the number of comparisons, unless the article says so.: これらの主張は、本文が実験記録と食い違わないことを保証する仕組みであり、事前に登録した仮説とは限りません。記事に断りがない限り、信頼区間に多重比較の補正はしていません。
What is checked: 確認している値
Found: 実測
Required: 条件
State: 判定
holds: 成立
fails: 不成立
shown only: 参考値
"Claim: ": 主張の名前：
"Records: ": 実験記録：
"Stated in: ": 掲載ページ：
"Download: ": ダウンロード：
The records and their columns: 実験記録と列の意味
A table's CSV button gives that table unrounded, under the headers that the page shows. The files below hold the runs behind the tables.: 表のCSVボタンからは、ページと同じ見出しで、丸める前の値をダウンロードできます。以下のファイルは、表のもとになった実験1回ごとの記録です。
Field: 項目
Column: 列
Meaning: 意味
The study does not describe this column.: この列には説明がありません。

# The glossary
Glossary: 用語集
The terms that the articles use, in plain words.: 記事で使う用語をやさしい言葉で説明します。

# Under `mkdocs serve`
"On this page, a strict build would fail:": このページに、strictビルドが失敗する問題があります。
"A strict build would fail:": このままではstrictビルドに失敗します。
This page cannot be made until the problem shown here is mended.: 表示されている問題が解消されるまで、このページは生成できません。

# Tables, figures and checks
