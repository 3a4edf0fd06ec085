"""Requests held against Discord's OpenAPI description and its documented limits."""

import json
import os
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator

from tests import discord_limits as limits


def check_request(method, route, body, files):
    data = body.get("data", body.get("message", body)) if isinstance(body, dict) else {}
    # The reference numbers new uploads 0, 1, 2…, where the description knows only string ids.
    for attachment in data.get("attachments") or []:
        attachment["id"] = str(attachment["id"])
    if "users" in (mentions := data.get("allowed_mentions") or {}):  # discord.py sends numbers
        mentions["users"] = [str(it) for it in mentions["users"]]
    if validator := _validator(method.lower(), route):
        assert validator.is_valid(body), next(validator.iter_errors(body))
    if "title" in data:
        limits.check_form(data)
    elif data.get("components"):
        limits.check_message(data["components"])
        assert data["flags"] & limits.COMPONENTS_V2
        assert not data.get("content")
        assert mentions in ({"parse": []}, {"parse": [], "users": mentions.get("users", [])[:1]})
        shown = json.dumps(data["components"])
        assert shown.count('"attachment://') == len(data.get("attachments") or []) <= 10
        assert all(f"attachment://{name}" in shown for name in files)
        assert all(len(content) <= 10 * 2**20 for content in files.values())
    assert len(data.get("choices", [])) <= 25
    assert limits.units(data.get("content")) <= 2000


@cache
def _description():
    folder = os.environ.get("MINILAB_TEST_DATA")
    return json.loads((Path(folder) / "discord-openapi.json").read_bytes()) if folder else None


@cache
def _validator(method, route):
    description = _description()
    if description is None or method not in ("post", "put", "patch"):
        return None
    request = description["paths"][route][method].get("requestBody")
    if request is None:
        return None
    schema = request["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": description["components"]})
