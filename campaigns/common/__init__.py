"""Code shared by all apps. Nothing here depends on campaigns."""
