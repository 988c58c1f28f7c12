"""A TLS proxy that the site can't believe gets an error, where it would be redirected for ever."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from quantum_mafia.middleware import View

# A browser keeps and sends a Secure cookie only over HTTPS, whatever a proxy says or leaves out.
_REDIRECTED = "qm_redirected"
_PROBLEM = """\
This site's proxy isn't trusted, or doesn't say that the request came by HTTPS.

Whoever runs the site must have the proxy send the header X-Forwarded-Proto, and list the proxy's
address in the setting FORWARDED_ALLOW_IPS. This request came from {address}.
"""


def no_endless_redirect(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure() or not settings.SECURE_SSL_REDIRECT or response.status_code != 301:
            return response
        said = request.headers.get("X-Forwarded-Proto", "")
        if "https" in said.lower() or _REDIRECTED in request.COOKIES:
            problem = _PROBLEM.format(address=request.META.get("REMOTE_ADDR"))
            response = HttpResponse(problem, content_type="text/plain", status=400)
        else:
            response.set_cookie(_REDIRECTED, "1", max_age=60, secure=True, httponly=True)
        response["Cache-Control"] = "no-store"
        return response

    return middleware
