"""The articles as plain Markdown with PNG images, for GitHub, Hugo, Zenn or Qiita."""
