// The page's own words. Everything inside a bubble comes from the bot.

export const WORDS = await (await fetch("/words.json")).json();

for (const words of Object.values(WORDS)) {
  for (const [key, text] of Object.entries(words)) {
    if (/\{\w+\}/.test(text)) words[key] = (value) => text.replace(/\{\w+\}/, value);
  }
}
