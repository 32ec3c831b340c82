"""The steps that change a sheet, and what they share: rules, bounds, and a stage's ways of setting stats."""
