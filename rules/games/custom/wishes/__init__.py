"""What a player can wish for, and what each wish still needs."""
