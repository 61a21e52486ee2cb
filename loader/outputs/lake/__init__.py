"""The lake: committed `raw` and `ops` rows as Parquet, for Spark. macros/spark/ reads it."""
