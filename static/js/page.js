// What every script needs: finding things, asking the server, and saying things.

export const $ = (selector, within = document) => within.querySelector(selector);
export const main = $("main");

/** Listens on the document, so that it holds for elements that arrive later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

export function debounced(work, milliseconds) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds, ...values);
  };
}

/** Storage can be blocked or full, and the page must work all the same. */
export const store = {
  get(key) {
    try {
      return localStorage.getItem(key) ?? "";
    } catch {
      return "";
    }
  },
  set(key, value) {
    try {
      if (value) localStorage.setItem(key, value);
      else localStorage.removeItem(key);
    } catch {
      // The draft is still in its box.
    }
  },
};

/** Never throws. A failure is an answer with a `problem`. */
export async function ask(url, body) {
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(25000) };
  let response;
  try {
    response = await fetch(url, body ? { ...options, method: "POST", body } : options);
    return await response.json();
  } catch {
    const status = response?.status;
    const problems = {
      404: "That is no longer open to you.",
      400: "That is too large to send.",
      413: "That is too large to send.",
    };
    return { status, problem: problems[status] ?? "The server didn't answer. Try again in a moment." };
  }
}

export function toast(...content) {
  const note = document.createElement("div");
  note.append(...content);
  $("#toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 2500 + 60 * note.textContent.length);
}

/** For screen readers only. */
export function speak(text) {
  const line = element("p", text.replace(/\s+/g, " ").trim().slice(0, 400));
  $("#spoken").append(line);
  setTimeout(() => line.remove(), 30000);
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no clipboard API on a plain-HTTP home network.
    const box = main.appendChild(element("textarea", text, "unseen"));
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    if (!copied) return toast("Your browser wouldn't copy that. Select it and copy it by hand.");
  }
  toast("Copied.");
}
