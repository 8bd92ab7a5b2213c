"""Spark, through a SparkSession: classic or Spark Connect."""
