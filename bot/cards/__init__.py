"""What learners see, as plain data. `bot.chat.render` turns it into Discord's components."""
