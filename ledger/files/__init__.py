"""Files that come in and go out: scoresheets, spreadsheets, online logs, and other ledgers' exports."""
