"""Sheets that repeat, under other names or in other sums, money that a fuller sheet has.

A bar account, a list of sponsors, a summary tab or a report for a meeting would otherwise count twice.
Sheets that were imported earlier are compared too, so the order of the imports does not matter.
"""
