"""What the bot says when an interaction cannot go ahead."""

from quizzes.wording import Text

TOO_FAST = Text(
    "Trop de demandes d’un coup. Réessayez dans {seconds:seconde/secondes}.",
    "Too many requests at once. Try again in {seconds:second/seconds}.",
)
NOT_SAVED = Text(
    "La base de données du bot ne répond pas : cette action **n’a pas été enregistrée**. "
    "Réessayez dans un instant, et prévenez l’équipe du cours si cela dure.",
    "The bot’s database is failing, so this action **was not saved**. "
    "Try again in a moment, and tell the course team if it goes on.",
)
MEMBERSHIP_UNKNOWN = Text(
    "Discord n’a pas pu dire si vous êtes membre du serveur du cours. Rien n’a été enregistré. "
    "Réessayez dans un instant, ou faites-le depuis le serveur.",
    "Discord could not say whether you are a member of the course’s server. Nothing was recorded. "
    "Try again in a moment, or do it from the server.",
)
OLD_COMMAND = Text(
    "Cette commande a changé. Fermez Discord, rouvrez-le, puis réessayez.",
    "This command has changed. Close Discord, open it again, then retry.",
)
NOT_SHOWN = Text(
    "Discord a refusé d’afficher cette carte. Votre progression n’est pas touchée. Réessayez, "
    "au besoin en message privé au bot.",
    "Discord would not show this card. Your progress is unaffected. Try again, "
    "in a direct message to the bot if need be.",
)
LINK_BLOCKED = Text(
    "Discord a bloqué cette carte, car elle contient un lien qu’il juge dangereux. "
    "Retirez-le, puis réessayez.",
    "Discord blocked this card, as it holds a link that it deems harmful. "
    "Take it out, then try again.",
)
NO_PICTURE = Text(
    "Discord a refusé l’image de cette carte.", "Discord refused this card’s picture."
)
TOO_LARGE = Text(
    "Même compressé, ce fichier pèse {size} Mo, et Discord en accepte {limit} ici. "
    "Demandez ces données à la personne qui héberge le bot.",
    "Even zipped, this file takes {size} MB, and Discord accepts {limit} here. "
    "Ask whoever hosts the bot for this data.",
)
STATUS = {
    "loading": Text(
        "⏳ Le modèle se charge, depuis {count} s.", "⏳ The model has been loading for {count} s."
    ),
    "waiting": Text(
        "⏳ En attente : {count:personne/personnes} devant vous.",
        "⏳ Waiting: {count:person/people} ahead of you.",
    ),
    "writing": Text(
        "✍️ Le modèle écrit : {count:token calculé/tokens calculés}.",
        "✍️ The model is writing: {count:token/tokens} worked out.",
    ),
}
NO_CHANNEL = Text(
    "Le bot ne voit pas de salon `#{channel}`. Demandez à l’équipe du cours de le créer, "
    "ou d’y donner au bot la permission « Voir le salon ».",
    "The bot sees no channel `#{channel}`. Ask the course team to create it, "
    "or to give the bot View Channel there.",
)
NO_CHANNEL_FROM_DM = Text(
    "Publier depuis un message privé n’est pas activé. Refaites-le depuis le serveur du cours.",
    "Posting from a direct message is not set up. Do it again from the course’s server.",
)
TOO_MANY = Text(
    "Vous venez de publier plusieurs fois. Réessayez dans {minutes:minute/minutes}.",
    "You have just posted several times. Try again in {minutes:minute/minutes}.",
)
ALREADY_POSTED = Text("C’est déjà dans le salon.", "It is in the channel already.")
POSTED_EARLIER = Text(
    "Le bot l’a déjà publié pour vous, il y a moins d’un jour.",
    "The bot already posted this for you, less than a day ago.",
)
WHO_SEES = Text(
    "ℹ️ L’équipe du cours voit votre nom et vos résultats aux quiz, même faits en message privé.",
    "ℹ️ The course team sees your name and your quiz results, even from direct messages.",
)
NOT_A_COURSE = Text(
    "Les outils d’enseignant ne fonctionnent que dans les serveurs du cours. Pour en ajouter un, "
    "la personne qui héberge le bot met son identifiant dans `MINILAB_COURSE_GUILDS`.",
    "Teacher tools work only in the course’s servers. To add one, "
    "whoever hosts the bot puts its id in `MINILAB_COURSE_GUILDS`.",
)
NOT_A_TEACHER = Text(
    "C’est réservé aux enseignants : il faut la permission « Gérer le serveur », "
    "ou le rôle indiqué dans `MINILAB_TEACHER_ROLE`.",
    "This is for teachers: it takes the Manage Server permission, "
    "or the role named in `MINILAB_TEACHER_ROLE`.",
)
POSTED = Text("C’est publié dans {channel}.", "Posted in {channel}.")
NOT_ALLOWED = Text(
    "Vous ne pouvez pas écrire dans ce salon, donc le bot ne le fera pas pour vous. "
    "Voyez avec l’équipe du cours.",
    "You cannot write in that channel, so the bot will not do it for you. Ask the course team.",
)
BOT_REFUSED = Text(
    "Discord n’a pas laissé le bot publier dans {channel}. Refaites-le depuis ce salon, ou "
    "demandez à l’équipe du cours d’y permettre au bot « Voir le salon », "
    "« Envoyer des messages » (dans les fils aussi) et « Joindre des fichiers ».",
    "Discord did not let the bot post in {channel}. Do it again from that channel, or ask the "
    "course team to give the bot View Channel, Send Messages (in threads too) and Attach Files "
    "there.",
)
NO_TAG = Text(
    "Le forum {channel} exige un tag, et le bot n’en trouve aucun pour une nouvelle question. "
    "Demandez à l’équipe du cours d’en ouvrir un à tout le monde, comme « Question ».",
    "The forum {channel} requires a tag, and the bot finds none for a new question. "
    "Ask the course team to open one to everyone, such as “Question”.",
)
SLOW_MODE = Text(
    "Le mode lent de {channel} vaut aussi pour ce que le bot publie en votre nom. "
    "Réessayez dans {minutes:minute/minutes}.",
    "Slow mode in {channel} also applies to what the bot posts for you. "
    "Try again in {minutes:minute/minutes}.",
)
MODERATED = Text(
    "La modération automatique du serveur a bloqué ce texte. Reformulez-le, puis réessayez.",
    "The server’s automatic moderation blocked this text. Reword it, then try again.",
)
TITLE_REFUSED = Text(
    "Discord refuse un mot du titre, qui reprend le début de votre texte. "
    "Reformulez-le, puis réessayez.",
    "Discord refuses a word in the title, which is the start of your text. "
    "Reword it, then try again.",
)
TOO_MANY_THREADS = Text(
    "Le serveur a trop de fils ouverts pour en créer un dans {channel}. "
    "Demandez à l’équipe du cours d’en fermer.",
    "The server has too many open threads to start one in {channel}. "
    "Ask the course team to close some.",
)
POST_REFUSED = Text(
    "Discord a refusé cette publication (erreur {code}). Réessayez, et donnez ce numéro "
    "à l’équipe du cours si cela dure.",
    "Discord refused this post (error {code}). Try again, and give that number "
    "to the course team if it goes on.",
)
DISCORD_SILENT = Text(
    "Discord ne répond pas. Réessayez dans un instant.",
    "Discord is not responding. Try again in a moment.",
)
NOT_POSTED = Text(
    "Discord n’a pas confirmé la publication. Regardez dans {channel}, et réessayez au besoin.",
    "Discord did not confirm the post. Look in {channel}, and try again if need be.",
)
