"""What all apps share. Nothing here knows about campaigns."""
