"""What Discord sends."""

from tests.discord_limits import EPHEMERAL as EPHEMERAL

APPLICATION, GUILD, CHANNEL, BOT_ROLE, PASS_ROLE = 100, 200, 300, 400, 500
TOKEN = "stand-in.token.of-the-bot"
MANAGE_SERVER, MANAGE_ROLES, VIEW, ATTACH = 1 << 5, 1 << 28, 1 << 10, 1 << 15
VIEW_AND_SEND = VIEW | 1 << 11 | ATTACH | 1 << 16 | 1 << 38  # with history, and in threads
FORUM, REQUIRE_TAG, HIDDEN = 15, 1 << 4, "___hidden___"
_WHEN = "2026-01-01T00:00:00+00:00"


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"user{user_id}",
        "discriminator": "0",
        "avatar": None,
        "global_name": None,
        "bot": user_id == APPLICATION,
    }


def member(user_id, permissions=0, roles=()):
    return {
        "user": user(user_id),
        "roles": [str(role) for role in roles],
        "joined_at": _WHEN,
        "flags": 0,
        "permissions": str(permissions),
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "MiniLab",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def channel():
    return {
        "id": str(CHANNEL),
        "guild_id": str(GUILD),
        "type": 0,
        "name": "questions-generation",
        "position": 0,
        "permission_overwrites": [],
    }


def voice_channel():
    """Its name differs from the lesson's channel only as a decoration would."""
    voice = {"type": 2, "bitrate": 64000, "user_limit": 0}
    return channel() | voice | {"id": str(CHANNEL - 1), "name": "Questions génération"}


def denied(permissions, to=GUILD, kind=0):
    return [{"id": str(to), "type": kind, "allow": "0", "deny": str(permissions)}]


def hidden_channel():
    """What the gateway says of a channel that the bot cannot view."""
    return channel() | {"name": HIDDEN, "flags": 1 << 17, "permission_overwrites": denied(VIEW)}


def forum(tags=(), flags=0):
    """A tag whose name ends in ! is for moderators."""
    available = [
        {"id": str(n), "name": name, "moderated": name.endswith("!")}
        | {"emoji_id": None, "emoji_name": None}
        for n, name in enumerate(tags, 1)
    ]
    return channel() | {"type": FORUM, "flags": flags, "available_tags": available}


def thread(thread_id, name, tags=()):
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _WHEN}
    return {
        "id": str(thread_id),
        "guild_id": str(GUILD),
        "parent_id": str(CHANNEL),
        "owner_id": str(APPLICATION),
        "type": 11,
        "name": name,
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": metadata,
        "applied_tags": list(tags),
    }


def dm():
    return {"id": str(CHANNEL + 2), "type": 1, "recipients": []}


def other_channel():
    return channel() | {"id": str(CHANNEL + 1), "name": "general"}


def role(role_id, name, position, permissions=0):
    colours = {"primary_color": 0, "secondary_color": None, "tertiary_color": None}
    return {
        "id": str(role_id),
        "name": name,
        "position": position,
        "permissions": str(permissions),
        "color": 0,
        "colors": colours,
    }


def guild():
    return {
        "id": str(GUILD),
        "name": "MiniLab",
        "owner_id": "1",
        "member_count": 1,
        "channels": [channel(), other_channel()],
        "members": [member(APPLICATION, roles=[BOT_ROLE])],
        "roles": [
            role(GUILD, "@everyone", 0, VIEW_AND_SEND),
            role(PASS_ROLE, "Décodeur", 1),
            role(BOT_ROLE, "MiniLab", 2, MANAGE_ROLES),
        ],
    }


def ready(gateway_url):
    return {
        "v": 10,
        "user": user(APPLICATION),
        "guilds": [{"id": str(GUILD), "unavailable": True}],
        "session_id": "session",
        "resume_gateway_url": gateway_url,
        "application": {"id": str(APPLICATION), "flags": 0},
    }


def message(message_id, body, asked_by=None, channel_id=CHANNEL):
    sent = {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(APPLICATION),
        "content": body.get("content") or "",
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "tts": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "pinned": False,
        "type": 0,
        "flags": body.get("flags") or 0,
        "components": body.get("components") or [],
    }
    if asked_by:
        origin = {"id": "1", "type": 2, "user": user(asked_by)}
        sent["interaction_metadata"] = origin | {"authorizing_integration_owners": {}}
    return sent


def written_by(user_id, content, message_id=900, channel_id=CHANNEL):
    return message(message_id, {"content": content}, None, channel_id) | {"author": user(user_id)}


def forwarded_by(user_id, original):
    """A forward has no content of its own."""
    origin = {"type": 1, "message_id": original["id"], "channel_id": original["channel_id"]}
    forward = {"message_reference": origin, "message_snapshots": [{"message": original}]}
    return written_by(user_id, "", 901) | forward


def reply_by(user_id, content, original):
    """Without the message content intent, a bot can read only its own referenced messages."""
    origin = {"type": 0, "message_id": original["id"], "channel_id": original["channel_id"]}
    seen = original if original["author"]["bot"] else original | {"content": ""}
    reply = {"type": 19, "message_reference": origin, "referenced_message": seen}
    return written_by(user_id, content, 902, original["channel_id"]) | reply


def interaction(interaction_id, kind, user_id, data, clicked=None, permissions=0):
    event = {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"interaction-token-{interaction_id}",
        "version": 1,
        "guild_id": str(GUILD),
        "member": member(user_id, permissions | VIEW_AND_SEND),
        "data": data,
        "locale": "fr",
        "app_permissions": str(VIEW_AND_SEND),
        "authorizing_integration_owners": {},
        "context": 0,
        "entitlements": [],
    }
    return event | {"message": clicked} if clicked else event


def command(name, options):
    name, *subcommand = name.split()
    given = [
        {"name": option, "type": 4 if isinstance(value, int) else 3, "value": value}
        for option, value in options.items()
    ]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    return {"id": "1", "name": name, "type": 1, "options": given}
