// What the browser holds until the server has it, for one person and one game.
//
// Each tab has its own copy of a record, which survives Back and a reload, so two tabs never write over
// each other. A backup of it outlives the tab, and the next page that has no copy of its own borrows it.
import { $, main, randomId, storage } from "../page.js";

const LIFETIME = 14 * 24 * 60 * 60 * 1000;
const thisTab = storage("sessionStorage");
const allTabs = storage("localStorage");
// A graveyard is a place of its own, so that no draft of it can turn up at the table.
const placeOf = (path) => /^\/games\/[^/]+\/(graveyard\/)?/.exec(path)?.[0] ?? path;
const place = placeOf(location.pathname);
const owner = `kept ${main.dataset.user} `;
const prefix = `${owner}${place} `;
const page = randomId();
const entries = new Map();

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function stored(area) {
  const keys = area.keys().filter((key) => key.startsWith(prefix));
  return keys.map((key) => parse(area.get(key))).sort((one, other) => one.at - other.at);
}

function dropWhatIsOutlived(area) {
  // An error page doesn't know who is looking at it. A page with a form does.
  const knowsWho = main.dataset.user || $("[name=csrfmiddlewaretoken]");
  for (const key of area.keys().filter((key) => key.startsWith("kept "))) {
    const isFresh = Date.now() - parse(area.get(key))?.at < LIFETIME;
    if (!isFresh || (knowsWho && !key.startsWith(owner))) area.set(key, "");
  }
}

export const kept = {
  names: () => [...entries.keys()],
  get: (name) => entries.get(name)?.record,

  update(name, changes) {
    const record = { ...kept.get(name), ...changes };
    const entry = { name, record, at: Date.now(), backup: `${prefix}${name} ${page}` };
    if (entries.get(name)?.backup !== entry.backup) kept.forget(name);
    entries.set(name, entry);
    thisTab.set(prefix + name, JSON.stringify(entry));
    allTabs.set(entry.backup, JSON.stringify(entry));
  },

  forget(name) {
    if (!entries.has(name)) return;
    allTabs.set(entries.get(name).backup, "");
    thisTab.set(prefix + name, "");
    entries.delete(name);
  },
};

/** Forgets this tab's record from another page, such as the form that led here. */
export function forgetAt(path, name) {
  const key = `${owner}${placeOf(path)} ${name}`;
  const entry = parse(thisTab.get(key));
  if (entry) allTabs.set(entry.backup, "");
  thisTab.set(key, "");
}

/** Leaves text for the composer, in whichever tab next shows it. */
export function leaveForComposer(text) {
  const backup = `${prefix}handed over ${randomId()}`;
  return allTabs.set(backup, JSON.stringify({ text, at: Date.now(), backup }));
}

export function collectHandedOver() {
  const waiting = stored(allTabs).filter((entry) => entry.text);
  for (const entry of waiting) allTabs.set(entry.backup, "");
  return waiting.map((entry) => entry.text);
}

export function startKeeping(onWithdrawn) {
  [thisTab, allTabs].forEach(dropWhatIsOutlived);
  for (const entry of stored(allTabs))
    if (entry.name) entries.set(entry.name, { ...entry, isBorrowed: true });
  for (const entry of stored(thisTab)) entries.set(entry.name, entry);

  addEventListener("storage", ({ key, newValue }) => {
    const entry = [...entries.values()].find((each) => each.backup === key);
    if (!entry?.isBorrowed || newValue) return;
    entries.delete(entry.name);
    onWithdrawn(entry.name);
  });
  // Another tab may have taken a backup over, and made something else of it.
  addEventListener("pagehide", () => {
    for (const entry of entries.values())
      if (!entry.isBorrowed) allTabs.set(entry.backup, JSON.stringify(entry));
  });
}
