"""The words that MkDocs takes from its configuration, in both languages."""

from bench.presentation.language import Text

PERMALINK = Text("Link to this section", "この節へのリンク")
FOOTNOTE_BACK = Text("Back to note %d in the text", "本文の注%dに戻る")
LEAVE_SCHEME = {
    "default": Text("Switch to dark mode", "ダークモードに切り替える"),
    "slate": Text("Switch to light mode", "ライトモードに切り替える"),
}
NO_HOME_PAGE = Text("# This page could not be rendered", "# このページを生成できませんでした")
