"""Bytes, arrays and data frames in; a Table of typed columns out."""
