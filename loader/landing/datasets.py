"""The ten DataBridge datasets, as `datasets.toml` declares them."""

from pathlib import Path

from loader.landing import declaration

DATASETS = declaration.read(Path(__file__).with_suffix(".toml"))
