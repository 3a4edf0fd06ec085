// Appended to simcord's app.js. The block keeps these names apart from simcord's.
{
  const STOPPED = {
    fr: "La démo est arrêtée. Relancez-la dans le terminal : cette page reprendra, avec votre progression.",
    en: "The demo has stopped. Start it again in the terminal: this page will resume, with your progress.",
  };
  const MOVED = {
    fr: "Cette adresse n’est pas celle de la démo en cours. Ouvrez celle qu’affiche le terminal, en entier.",
    en: "This is not the address of the running demo. Open the one that the terminal shows, in full.",
  };
  const NOT_A_COMMAND = {
    fr: "Le bot ne lit pas les messages. Pour une commande, tapez seulement /, puis choisissez-la dans la liste.",
    en: "The bot does not read messages. For a command, type only /, then pick it from the list.",
  };
  const composer = document.getElementById("channel-composer");
  const notice = Object.assign(document.createElement("div"), { id: "demo-notice", role: "alert" });

  function showNotice(text) {
    if (notice.isConnected && notice.textContent === text.fr + text.en) return;
    const paragraph = ([lang, textContent]) =>
      Object.assign(document.createElement("p"), { lang, textContent });
    notice.replaceChildren(...Object.entries(text).map(paragraph));
    if (text === NOT_A_COMMAND) composer.prepend(notice);
    else document.body.append(notice);
  }

  // Unlike Discord, simcord sends "/ask what is a logit" as a plain message, and nothing answers it.
  function isTypingMessage() {
    const box = document.getElementById("channel-composer-input");
    return box?.offsetParent && box.value.trim() && !highlightedCommand();
  }

  function highlightedCommand() {
    return composer.querySelector(".command-entry.is-active");
  }

  function noticeTyping() {
    if (notice.parentNode === document.body) return; // a lost connection matters more
    if (isTypingMessage()) showNotice(NOT_A_COMMAND);
    else notice.remove();
  }

  // The arrow would send "/quiz" as a plain message. Have it pick the command, as Enter does.
  function pickInsteadOfSending(event) {
    const command = highlightedCommand();
    if (event.target !== composer || !command) return;
    event.preventDefault();
    event.stopPropagation();
    command.click();
  }

  // simcord drops what is typed right after a command is picked. Give it to the highlighted option.
  function typeIntoOption(event) {
    const isText = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (!isText || !event.target.matches(".command-chip")) return;
    composer.querySelector(".command-suggestion[aria-selected=true]")?.click();
  }

  // simcord answers 401 to a wrong secret, and 410 to a tab that it has forgotten or never knew.
  async function updateNotice() {
    const { contextId } = window.simcordPreview;
    const headers = {
      "X-Simcord-Capability": location.hash.slice(1),
      "X-Simcord-Context": contextId ?? "",
    };
    const status = await fetch("/api/commands", { headers }).then((it) => it.status, () => null);
    if (status === null) showNotice(STOPPED);
    else if (status === 401) showNotice(MOVED);
    else if (status === 410 && (contextId || notice.parentNode === document.body)) location.reload();
    else if (isTypingMessage()) showNotice(NOT_A_COMMAND);
    else notice.remove();
    setTimeout(updateNotice, 1000);
  }

  // A link to a message names discord.com, where the demo's server does not exist.
  function followMessageLink(event) {
    const link = event.target.closest("a[href^='https://discord.com/channels/']");
    if (!link) return;
    event.preventDefault();
    const id = link.pathname.split("/").pop();
    document.querySelector(`.channel-message[data-message-id="${id}"]`)?.scrollIntoView();
  }

  // A card leads with its result, but simcord stays at the buttons when a press edits the card.
  let revealedAction = null;
  function revealEditedCard() {
    const { ready, lastAction, targetId } = window.simcordPreview;
    if (!ready || !lastAction || lastAction.requestId === revealedAction) return;
    revealedAction = lastAction.requestId;
    if (!lastAction.outcomes?.some((it) => it.messageId === targetId)) return;
    const timeline = document.getElementById("channel-timeline");
    const card = timeline.querySelector(`.channel-message[data-message-id="${targetId}"]`);
    if (!card) return;
    const offset = card.getBoundingClientRect().top - timeline.getBoundingClientRect().top;
    if (offset < 0) timeline.scrollTop += offset;
  }

  composer.addEventListener("input", noticeTyping);
  document.addEventListener("submit", pickInsteadOfSending, { capture: true });
  composer.addEventListener("keydown", typeIntoOption);
  document.addEventListener("click", followMessageLink);
  updateNotice();
  setInterval(revealEditedCard, 100);
}
