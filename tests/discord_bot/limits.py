"""What Discord's documentation says that it refuses in a message or a command."""

import re


class Rejected(Exception):
    def __init__(self, status, code, why):
        super().__init__(why)
        self.status = status
        self.code = code


def require(is_so, why):
    if not is_so:
        raise Rejected(400, 50035, why)


def check_text(text, fewest, most):
    units = len(text.encode("utf-16-le")) // 2
    require(fewest <= units <= most, f"not {fewest} to {most} characters: {text!r}")


def check_message(body):
    check_text(body["content"].strip(), 1, 2000)
    check_text(str(body.get("nonce", "")), 0, 25)
    require(len(body.get("allowed_mentions", {}).get("users", [])) <= 100, "too many mentions")
    rows = [row["components"] for row in body.get("components", [])]
    require(len(rows) <= 5, "more than five rows")
    ids = [control["custom_id"] for row in rows for control in row]
    require(len(set(ids)) == len(ids), "two controls share an id")
    for row in rows:
        require(1 <= len(row) <= 5, "a row holds one to five buttons")
        for control in row:
            check_text(control["custom_id"], 1, 100)
            if "options" in control:
                require(len(row) == 1, "a menu shares its row")
                _check_menu(control)
            else:
                check_text(control["label"], 1, 80)


def _check_menu(menu):
    options = menu["options"]
    check_text(menu.get("placeholder", ""), 0, 150)
    require(1 <= len(options) <= 25, f"{len(options)} options")
    require(len({option["value"] for option in options}) == len(options), "a value is repeated")
    require(sum(option["default"] for option in options) <= 1, "two options are chosen")
    for option in options:
        check_text(option["label"], 1, 100)
        check_text(option["value"], 1, 100)
        check_text(option.get("description", ""), 0, 100)


def check_choices(choices):
    require(len(choices) <= 25, f"{len(choices)} choices")
    for choice in choices:
        check_text(choice["name"], 1, 100)
        check_text(choice["value"], 1, 100)


def check_command(command):
    require(re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"]), "a bad name")
    check_text(command["description"], 1, 100)
    for description in command.get("description_localizations", {}).values():
        check_text(description, 1, 100)
    check_choices(command.get("choices", []))
    require(len(command.get("options", [])) <= 25, "too many options")
    for option in command.get("options", []):
        check_command(option)


def pinged_by(body):
    """With no `allowed_mentions`, every mention counts."""
    allowed = body.get("allowed_mentions", {"parse": ["everyone", "users", "roles"]})
    kinds = allowed.get("parse", [])
    found = re.findall(r"@(everyone|here)", body["content"]) if "everyone" in kinds else []
    found += re.findall(r"<@&(\d+)>", body["content"]) if "roles" in kinds else []
    listed = [str(user) for user in allowed.get("users", [])]
    users = re.findall(r"<@!?(\d+)>", body["content"])
    return found + [user for user in users if "users" in kinds or user in listed]
