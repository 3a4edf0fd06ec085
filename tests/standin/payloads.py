"""What Discord sends."""

APPLICATION, GUILD, CHANNEL, BOT_ROLE, PASS_ROLE = 100, 200, 300, 400, 500
TOKEN = "stand-in.token.of-the-bot"
MANAGE_SERVER, MANAGE_ROLES, VIEW_AND_SEND = 1 << 5, 1 << 28, 1 << 10 | 1 << 11
EPHEMERAL = 1 << 6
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
        "channels": [channel()],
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


def message(message_id, body, asked_by=None):
    sent = {
        "id": str(message_id),
        "channel_id": str(CHANNEL),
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


def interaction(interaction_id, kind, user_id, data, clicked=None, permissions=0):
    event = {
        "id": str(interaction_id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"interaction-token-{interaction_id}",
        "version": 1,
        "guild_id": str(GUILD),
        "channel": channel(),
        "member": member(user_id, permissions),
        "data": data,
        "locale": "fr",
        "app_permissions": str(VIEW_AND_SEND),
        "attachment_size_limit": 10 * 2**20,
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
