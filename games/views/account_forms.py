"""Signing in, signing up, and a profile."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.utils.translation import gettext, gettext_lazy

from games.accounts.guests import BANNED
from games.accounts.profiles import USERNAME_TAKEN
from games.accounts.signing_in import username_meant
from games.locks import transactions
from games.models import User
from games.views.create_fields import NameField


class UsernameField(NameField):
    def to_python(self, value: Any) -> str:
        """Checked as it will be stored, where “ﬃ” is three letters."""
        return User.normalize_username(super().to_python(value) or "")


class SignInForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = gettext("Username or email")
        self.error_messages = self.error_messages | {
            "invalid_login": gettext(
                "That password doesn't go with that username or email address."
            )
        }

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if self.request and not self.errors:
            typed["username"] = username_meant(self.request, typed["username"], typed["password"])
        return super().clean()

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows the password learns of a ban."""
        transactions.keep_what_is_written()  # the failed try, before a hash and a page
        banned = User.objects.filter(
            username=self.cleaned_data["username"], is_active=False
        ).first()
        if banned and banned.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(gettext(BANNED), code="inactive")
        return super().get_invalid_login_error()


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    """Makes an account, or turns the guest that it is given into one."""

    username = UsernameField(
        label=gettext_lazy("Username"),
        help_text=gettext_lazy("Letters, digits and . _ - + @"),
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
        validators=[UnicodeUsernameValidator()],
    )
    email = forms.EmailField(
        label=gettext_lazy("Email (optional)"),
        help_text=gettext_lazy("For news of slow games, and to reset your password."),
        required=False,
    )

    class Meta:
        model = User
        fields = ("username", "email")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = "".join(self.instance.chosen_name.split())
        self.fields["password1"].help_text = gettext("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.called(username):
            raise forms.ValidationError(gettext(USERNAME_TAKEN))
        return username

    def save(self, commit: bool = True) -> User:
        self.instance.is_guest = False
        self.instance.is_demo = False
        self.instance.name = self.instance.chosen_name or self.instance.username
        user: User = super().save(commit)
        return user


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(
        label=gettext_lazy("Your name"),
        help_text=gettext_lazy("For new games. A seat keeps the name it has."),
    )

    class Meta:
        model = User
        fields = ("name", "email")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_guest:
            del self.fields["email"]
