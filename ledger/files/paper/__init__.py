"""Paper score sheets that have been typed into a spreadsheet: a row of figures for each hand."""
