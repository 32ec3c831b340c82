from django import forms


class MarkForm(forms.Form):
    key = forms.CharField()
    by = forms.IntegerField(required=False, min_value=-1000, max_value=1000)
    to = forms.IntegerField(required=False, min_value=0, max_value=1000)
