"""The examiner's PDF report."""
