// The page's language, for scripts. The catalogue is Django's, and base.html loads it first.
//
// Give these functions literals, outside any template string, or xgettext won't find them.
// A theme can't change a script's words, so a sentence with a side or a role is a template's.

const { django } = window;
const language = document.documentElement.lang;
const PLACE = /%\((\w+)\)s/g;

/** A place that has no value stays, for `withNames`. */
const filled = (sentence, values = {}) =>
  sentence.replace(PLACE, (place, key) => values[key] ?? place);

export const gettext = (sentence, values) => filled(django.gettext(sentence), values);

export const pgettext = (context, sentence, values) =>
  filled(django.pgettext(context, sentence), values);

/** `%(count)s` is filled in too. */
export const ngettext = (one, several, count, values) =>
  filled(django.ngettext(one, several, count), { count, ...values });

function writingOf(tag) {
  const { language, script } = new Intl.Locale(tag).maximize();
  return `${language}-${script}`;
}

const browsers = Intl.DateTimeFormat().resolvedOptions().locale;
/** For `Intl`: the page's language, with the reader's regional habits if it is their own. */
export const locale = writingOf(browsers) === writingOf(language) ? browsers : language;

// Lists follow the site's own style, which in English has no comma before "and".
const lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);

/** A browser's own translation leaves it alone. */
const asName = (name) =>
  Object.assign(document.createElement("bdi"), {
    textContent: name,
    dir: "auto",
    translate: false,
  });

const asList = (names) =>
  lists.formatToParts(names).map(({ type, value }) => (type === "element" ? asName(value) : value));

/** The nodes of a sentence, whose places each take a name or a list of names. */
export function withNames(sentence, names) {
  const nodesOf = (piece, at) => (at % 2 ? asList([names[piece]].flat()) : piece);
  return sentence.split(PLACE).flatMap(nodesOf);
}

let anyName = null;

export function knowNames(names) {
  const longestFirst = [...names].sort((one, other) => other.length - one.length);
  const escaped = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const outsideAWord = `(?:\\b|(?![a-z]))(${escaped.join("|")})(?![a-z])`;
  anyName = names.length ? new RegExp(outsideAWord) : null;
}

/** The nodes of a sentence that came from the server as plain text, with this game's names marked. */
export const markingNames = (text) =>
  anyName ? text.split(anyName).map((piece, at) => (at % 2 ? asName(piece) : piece)) : [text];

const KATAKANA = /[ァ-ヶ]/g;
const asHiragana = (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60);

/** For finding a name however it is typed: in any case, width or kana, with or without accents. */
export const folded = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(KATAKANA, asHiragana).toLowerCase();

/** Such a key belongs to an input method. Safari has ended the composition by then, and says 229. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
