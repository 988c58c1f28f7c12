"""Learn to play. The answers so far are in the address, so Back and reloading just work."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from engine.lessons import LESSONS
from engine.variants import VARIANTS
from games.pages import lessons
from games.views.home import take_theme_asked_for


@require_safe
def lesson(request: HttpRequest, key: str = next(iter(LESSONS))) -> HttpResponse:
    if key not in LESSONS:
        raise Http404
    take_theme_asked_for(request)
    given = request.GET.get("steps", "")
    answers = given.split(lessons.SEPARATOR) if given else []
    steps = LESSONS[key].follow(answers)
    understood = answers[: len(steps) - 1]
    if understood != answers:  # a link that was cut short or mistyped
        return redirect(request.path + lessons.query(understood))
    context = {"variant": VARIANTS[key], **lessons.page(LESSONS[key], steps[-1], answers)}
    return render(request, f"variants/{key}/lesson.html", context)
