"""A token made on the account page works on the API's own page."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import follow

pytestmark = pytest.mark.slow  # Swagger's page is megabytes of script


def test_a_new_token_is_shown_once_and_tried_on_the_apis_page(server, visit):
    page = visit(server.url, 390)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.get_by_role("button", name="Play a practice game").first.click()
    page.wait_for_url("**/games/**")
    page.goto(f"{server.url}/account/")
    page.get_by_text("Make a token").click()
    page.get_by_label("What will use it?").fill("My bot")
    page.get_by_label("It works in").select_option(index=1)
    page.get_by_role("button", name="Make the token").click()
    secret = page.get_by_label("Your new token").input_value()

    follow(page, "the API", exact=False)
    page.get_by_role("button", name="Authorize", exact=True).wait_for()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(secret)
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()
    page.locator(".opblock-get [data-path='/api/v1/notices']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")
    assert all(url.startswith(server.url) for url in requested)

    page.goto(f"{server.url}/account/")
    expect(page.get_by_label("Your new token")).to_have_count(0)
    page.get_by_role("button", name="Revoke My bot").click()
    expect(page.get_by_text("That token no longer works.")).to_be_visible()
