# For a lab in a folder of its own: our settings, with the paths that lead into the package, and without
# our licence and logo.
INHERIT: !!python/name:bench.site.package.OUR_SETTINGS
hooks:
  - !!python/name:bench.site.package.HOOK
theme:
  custom_dir: !!python/name:bench.site.package.THEME
  favicon: null
extra:
  licence: null
  our_logo: false
