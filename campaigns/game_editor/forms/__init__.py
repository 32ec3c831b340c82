"""The editor's forms. Each construct has one, in the module of its name."""

from campaigns.game_editor.forms import (
    about,
    award,
    balance,
    check,
    choice,
    derived,
    group,
    option,
    stage,
    text,
    track,
)

# By the construct's section, in the order of the editor's first page.
FORMS = {
    form.construct.section: form
    for form in (
        balance.BalanceForm,
        group.GroupForm,
        choice.ChoiceForm,
        stage.StageForm,
        derived.DerivedForm,
        track.TrackForm,
        award.AwardForm,
        option.OptionForm,
        check.CheckForm,
        text.TextForm,
        about.AboutForm,
    )
}
