// What every script needs: finding things, asking the server, and saying things.
import { placeToasts } from "./toast-spot.js";
import { gettext, markingNames } from "./words.js";

export const $ = (selector, within = document) => within.querySelector(selector);
export const main = $("main");

/** Listens on the document, so that it holds for elements that arrive later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** How modules tell each other what has happened, without importing each other. */
export function emit(type, detail) {
  document.dispatchEvent(new CustomEvent(type, { detail }));
}

export function listen(type, handle) {
  document.addEventListener(type, (event) => handle(event.detail));
}

export function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** For words of the server's that may name a player. */
export function naming(tag, text, className) {
  const made = element(tag, "", className);
  made.append(...markingNames(text));
  return made;
}

export function button(label, onclick) {
  return Object.assign(element("button", label), { type: "button", onclick });
}

export function debounced(work, milliseconds) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds, ...values);
  };
}

/**
 * Doubles with each failure, and is never shorter than a busy server has asked.
 * It is spread out, so that pages don't all come back at once.
 */
export const backOff = (failures, most, asked = 0) => {
  const doubled = Math.min(1000 * 2 ** failures, most) * (0.5 + Math.random() / 2);
  return asked ? Math.max(doubled, asked + 1000 * Math.random()) : doubled;
};

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Storage can be blocked or full, and the page must work all the same. */
export function storage(kind) {
  const safely = (work, otherwise) => {
    try {
      return work(window[kind]);
    } catch {
      return otherwise;
    }
  };
  const write = (area, key, value) => (value ? area.setItem(key, value) : area.removeItem(key));
  return {
    keys: () => safely(Object.keys, []),
    get: (key) => safely((area) => area.getItem(key) ?? "", ""),
    set: (key, value) =>
      safely((area) => {
        write(area, key, value);
        return true;
      }, false),
  };
}
export const store = storage("localStorage");

const PROBLEMS = {
  400: gettext("That is too large to send."),
  404: gettext("That is no longer open to you."),
  413: gettext("That is too large to send."),
};
const LARGEST_KEEPALIVE = 16000; // browsers allow 64 kB for all such requests together

/** Never throws. A failure is an answer with a `problem`, and is `unanswered` if it may have been carried out. */
export async function ask(url, body, { outliveThePage = false } = {}) {
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(25000) };
  const keepalive = outliveThePage && String(body).length < LARGEST_KEEPALIVE;
  let response;
  try {
    response = await fetch(url, body ? { ...options, method: "POST", body, keepalive } : options);
    const answer = await response.json();
    if (answer.code === "busy") answer.wait = 1000 * response.headers.get("Retry-After");
    return response.status >= 500 ? { ...answer, unanswered: true } : answer;
  } catch {
    const status = response?.status;
    if (status in PROBLEMS) return { status, problem: PROBLEMS[status] };
    return {
      status,
      unanswered: true,
      problem: gettext("The server didn't answer. Try again in a moment."),
    };
  }
}

const MOST_TOASTS = 4;
let watchingToasts;

/** What lies under them changes as the page scrolls or is redrawn. */
function keepToastsClear() {
  const toasts = $("#toasts");
  placeToasts(toasts);
  clearTimeout(watchingToasts);
  if (toasts.children.length) watchingToasts = setTimeout(keepToastsClear, 200);
}

export function toast(...content) {
  const note = document.createElement("div");
  const toasts = $("#toasts");
  note.append(...content.flatMap((part) => (typeof part === "string" ? markingNames(part) : part)));
  [...toasts.children].find((shown) => shown.innerHTML === note.innerHTML)?.remove();
  toasts.append(note);
  if (toasts.children.length > MOST_TOASTS) toasts.firstElementChild.remove();
  // In bytes, as a Japanese or Chinese character takes about as long to read as three letters.
  setTimeout(() => note.remove(), 2500 + 60 * new Blob([toasts.textContent]).size);
  keepToastsClear();
}

/** For screen readers only. */
export function speak(text) {
  const line = element("p", text.replace(/\s+/g, " ").trim().slice(0, 400));
  $("#spoken").append(line);
  setTimeout(() => line.remove(), 30000);
}

/** Says whether it worked. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no clipboard API on a plain-HTTP home network.
    const box = main.appendChild(element("textarea", text, "unseen"));
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    if (!copied) {
      toast(gettext("Your browser wouldn't copy that. Select it and copy it by hand."));
      return false;
    }
  }
  toast(gettext("Copied."));
  return true;
}
