"""The journey engine, and a package for each rule system."""
