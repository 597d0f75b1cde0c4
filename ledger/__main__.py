"""`python -m ledger` is `tenbou`."""

from ledger.cli import main

main()
