# The page's scripts: format, lint and types.
npm --prefix browser run --silent lint
npm --prefix browser run --silent types
