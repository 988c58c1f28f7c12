from django.contrib.auth import views as auth
from django.urls import path

from games.views import accounts, confirmations, passwords, tokens
from games.views.keyed_links import keyed, open_link

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/face", accounts.choose_face, name="account-face"),
    path("account/new-link", accounts.replace_link, name="replace-link"),
    path("account/tokens", tokens.make, name="make-token"),
    path("account/tokens/<slug:handle>/revoke", tokens.revoke, name="revoke-token"),
    path("account/export", accounts.export, name="export-account"),
    path("account/delete", accounts.delete, name="delete-account"),
    path("account/password/", passwords.ChangePassword.as_view(), name="change-password"),
    path("account/confirm-email", confirmations.send_again, name="send-confirmation"),
    path("confirm-email/<token>/", keyed(confirmations.follow_link, "token"), name="confirm-email"),
    path("forgot/", passwords.AskForReset.as_view(), name="password_reset"),
    path("forgot/sent/", passwords.ResetAskedFor.as_view(), name="password_reset_done"),
    path(
        "reset/<uidb64>/<token>/",
        keyed(passwords.ResetPassword.as_view(), "token"),
        name="password_reset_confirm",
    ),
    path("link/", open_link, name="open-link"),
    path("go/<slug:key>/", keyed(accounts.follow_link), name="follow-link"),
    path("people/<slug:code>/", accounts.profile, name="profile"),
]
