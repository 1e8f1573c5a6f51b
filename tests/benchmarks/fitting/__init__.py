"""Fit every number in rummykit/_ai/weights.json from a cold start, and rewrite that file.

Run ``python -m tests.benchmarks.fitting`` against the compiled build. Every seed here is under a
million, and every benchmark's is over.
"""
