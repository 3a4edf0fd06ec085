"""What features share to build cards. Cards are plain data, which `bot.chat` sends to Discord."""
