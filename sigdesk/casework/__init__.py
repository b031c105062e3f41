"""Cases: their items, examination, measurements and archive. See docs/examiner.md."""
