"""Planning a route: its tools, its page and its forecast."""
