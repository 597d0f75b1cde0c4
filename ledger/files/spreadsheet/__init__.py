"""Spreadsheets of results, in the layouts that clubs keep."""
