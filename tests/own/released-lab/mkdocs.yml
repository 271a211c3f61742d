INHERIT: !!python/name:bench.site.package.SETTINGS
# Any setting of MkDocs may follow.
