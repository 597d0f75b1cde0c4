"""A club's own rules file, with a name, an uma and a payment of its own."""

HOUSE = """# 木曜会
extends = "m-league"
name = "Thursday"
uma = [7.5, 2.5, -2.5, -7.5]
Length = "EAST"

[payments]
"3/30" = { ron = 4000, dealer_ron = 6000, tsumo = [1000, 2000] }
"""
