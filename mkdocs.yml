# Settings that the languages share. bench/site/building/edition.py adds each one's name, pages, menu and
# maths. The first language is built at the root, and another into a folder of its name.
site_name: Imbalance Lab
site_url: !ENV [SITE_URL, null]
extra:
  licence: MIT
  our_logo: true

hooks:
  - bench/site/hook.py
watch:
  - templates

# A notebook page is reached from its article.
not_in_nav: |
  /*/sample.md

# bench/site/building/built.py checks the links in the built pages, those in HTML too, and names the template's line.
validation:
  links:
    not_found: ignore
    anchors: ignore
    absolute_links: ignore
    unrecognized_links: ignore

theme:
  name: material
  custom_dir: templates/theme
  font: false  # web fonts would be a request to a third party
  favicon: assets/favicon.svg
  features:
    - content.code.copy
    - navigation.footer
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle:
        icon: material/weather-night
        name: Switch to dark mode
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle:
        icon: material/white-balance-sunny
        name: Switch to light mode

extra_css:
  - assets/css/theme.css
  - assets/css/article.css
  - assets/css/blog.css
extra_javascript:
  - path: assets/js/page.js
    type: module

# mkdocs-jupyter is called by bench/site/pages/notebook.py: as a plugin it only sees notebooks on disk.
# bench/site/finishing/search.py writes the search index.
plugins: []

# pymdownx.betterem and pymdownx.extra stay off: with them **「重要」** is left as typed.
markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - sane_lists  # a result that opens a line, such as "20.", must not start an item in a bulleted list
  - smarty:
      smart_dashes: false  # --flags stay as typed
  - tables
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: "#"
      toc_depth: 3
      slugify: !!python/name:markdown.extensions.toc.slugify_unicode
