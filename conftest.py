pytest_plugins = ["tests.notebook_tools.strict_nbval", "pytester"]
