"""Gin Rummy and Straight Gin: one turn, one showdown and one price list, with different options."""
