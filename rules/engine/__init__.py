"""What all games share: sheets, steps, drafts and histories."""
