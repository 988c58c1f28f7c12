from django.urls import path

from games.notices.views import inbox, push
from games.views.keyed_links import keyed

urlpatterns = [
    path("notices/", inbox.notice_list, name="notices"),
    path("notices/unread", inbox.unread_mark, name="unread-notices"),
    path("unsubscribe/<token>/", keyed(inbox.unsubscribe, "token"), name="unsubscribe"),
    path("service-worker.js", push.service_worker, name="service-worker"),
    path("push/subscribe", push.subscribe, name="push-subscribe"),
    path("push/unsubscribe", push.unsubscribe, name="push-unsubscribe"),
    path("push/shown", push.shown, name="push-shown"),
]
