"""Prints, as one line of JSON, what this Python has of PySpark. What it lacks is empty."""

import importlib
import json
import platform


def version(module: str) -> str:
    try:
        return str(importlib.import_module(module).__version__)
    except ImportError:
        return ""


found = {name: version(name) for name in ("pyspark", "pandas", "pyarrow")}
home = ""
if found["pyspark"]:
    home = importlib.import_module("pyspark.find_spark_home")._find_spark_home()
print(json.dumps({"version": platform.python_version(), "home": home, **found}))
