"""The forms that change a sheet: levelling up, awards and corrections."""
