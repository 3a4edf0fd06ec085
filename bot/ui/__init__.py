"""What features share to make cards. It is plain data, which `bot.chat.render` sends."""
