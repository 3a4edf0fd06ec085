"""Posting a run to the lesson's channel, and showing it as code."""

import math

import discord

from bot.cards.explore.menu import back_button
from bot.cards.explore.share import code_card, share_form, shared_card
from bot.chat import runs
from bot.chat.channels import find_channel, lessons_here
from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.render import render_card
from bot.chat.turn import Refusal, Turn
from bot.runs.replay import Target, snippet
from bot.text import share as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Card, Row, notice


@on(Action.CODE)
async def as_code(turn: Turn, run_id: int, target: Target) -> Reply:
    recipe, _ = await runs.load(turn, run_id)
    code = snippet(target, recipe, turn.say.language)
    return code_card(turn.say, run_id, target, code, runs.picked_note(turn, recipe))


@on(Action.SHARE, opens_form=True)
async def ask_question(turn: Turn, run_id: int) -> Reply:
    await runs.load(turn, run_id)
    _destination(turn)
    return share_form(turn.say, run_id)


@on(Action.SHARED)
async def share(turn: Turn, run_id: int) -> Reply:
    question = turn.fields.get("question", "").strip()
    try:
        return await _post(turn, run_id, question)
    except Refusal as refusal:
        assert not isinstance(refusal.message, Card)
        kept = md.quote(md.escaped(question)) if question else None
        raise Refusal(notice(turn.say(refusal.message, **refusal.values), kept)) from None


async def _post(turn: Turn, run_id: int, question: str) -> Reply:
    recipe, model = await runs.load(turn, run_id)
    channel = _destination(turn)
    if not await _may_write(turn, channel):
        raise Refusal(text.NOT_ALLOWED)
    # A copy of its own, so that the post lasts as long as any new run.
    copy_id = await runs.save(turn, recipe)
    run = await turn.compute(lambda: recipe.replay(model))
    note = runs.picked_note(turn, recipe)
    card = shared_card(turn.say, copy_id, run, turn.interaction.user.mention, question, note)
    turn.app.shares.spend(turn.user_id)
    if channel is None:
        return NewMessage(card, public=True)
    try:
        await channel.send(view=render_card(card)[0])
    except discord.HTTPException:
        raise Refusal(text.BOT_REFUSED, channel=channel.mention) from None
    return Card(
        [turn.say(text.POSTED, channel=channel.mention), Row(back_button(turn.say, run_id))],
        "right",
    )


def _destination(turn: Turn) -> discord.TextChannel | None:
    """None means right here, where a plain reply needs no permission."""
    app, interaction = turn.app, turn.interaction
    if wait := app.shares.wait(turn.user_id):
        raise Refusal(text.TOO_MANY, minutes=math.ceil(wait / 60))
    if lessons_here(turn.course, interaction):
        return None
    name = app.course.lab_channel
    if interaction.guild is None:
        named = interaction.client.get_channel(app.config.share_channel or 0)
        if not isinstance(named, discord.TextChannel):
            raise Refusal(text.NO_CHANNEL_FROM_DM)
        return named
    found = find_channel(interaction.guild, name)
    if not isinstance(found, discord.TextChannel):
        raise Refusal(text.NO_CHANNEL, channel=name)
    return found


async def _may_write(turn: Turn, channel: discord.TextChannel | None) -> bool:
    """The bot must not be a way into a channel that is closed to the learner."""
    member = turn.interaction.user
    if channel is None:
        here = turn.interaction.permissions
        in_thread = isinstance(turn.interaction.channel, discord.Thread)
        return here.send_messages_in_threads if in_thread else here.send_messages
    if not isinstance(member, discord.Member):
        try:
            member = await channel.guild.fetch_member(member.id)
        except discord.NotFound:
            return False
    return channel.permissions_for(member).send_messages
