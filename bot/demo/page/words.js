// The page's own words. Everything inside a bubble comes from the bot.

export const WORDS = {
  en: {
    guide: "You are Anna, and any of her friends. Tap New game in the group, fill the seats and deal: each hand arrives in its player's own chat.",
    offline: "The demo has stopped. Start it again to go on.",
    group: "Group",
    actAs: "Act as",
    phone: (name) => `${name}'s private chat`,
    language: (name) => `${name}'s Telegram language`,
    members: (count) => `${count} members`,
    message: "Message",
    messageAs: (name) => `Message as ${name}`,
    commands: "Commands",
    send: "Send",
    start: "START",
    elsewhere: "This link works only in the real Telegram.",
  },
  it: {
    guide: "Sei Anna, e anche i suoi amici. Tocca Nuova partita nel gruppo, riempi i posti e dai le carte: ognuno riceve la mano nella sua chat.",
    offline: "La demo si è fermata. Avviala di nuovo per continuare.",
    group: "Gruppo",
    actAs: "Sei",
    phone: (name) => `Chat privata di ${name}`,
    language: (name) => `Lingua di Telegram di ${name}`,
    members: (count) => `${count} membri`,
    message: "Messaggio",
    messageAs: (name) => `Scrivi come ${name}`,
    commands: "Comandi",
    send: "Invia",
    start: "AVVIA",
    elsewhere: "Questo link funziona solo nel vero Telegram.",
  },
};
