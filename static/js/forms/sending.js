// Sending what someone meant to do, until the server answers. Every try carries the same `once`, so it counts once.
import { $, ask, backOff, listen, randomId, toast } from "../page.js";
import { actionOf, formNamed, nameOf, valuesOf } from "./fields.js";
import { kept } from "./kept.js";

// Well within the time for which the server remembers an answer. Later, an act may no longer be wanted.
const PATIENCE = 90 * 1000;
const timers = new Map();
const onTheWay = new Set();
let report;

/** `waiting` hears of each step on the way, and `answered` of the end. */
export function reportTo(listener) {
  report = listener;
}

export const intentOf = (name) => kept.get(name)?.intent;

export const isOnTheWay = (name) => onTheWay.has(intentOf(name)?.once);

/** A save can be repeated at any time. Anything else only soon, and only while its writer stands by it. */
export function willRetry(name) {
  const intent = intentOf(name);
  return (
    Boolean(intent) && !intent.isWithdrawn && (intent.isSave || Date.now() - intent.at < PATIENCE)
  );
}

/** It may have arrived, so its `once` stays, in case the same thing is sent by hand. */
export function stopRetrying(name) {
  if (intentOf(name)) kept.update(name, { intent: { ...intentOf(name), isWithdrawn: true } });
}

async function attempt(name) {
  const { once, url, fields, isSave } = intentOf(name);
  const body = new URLSearchParams(fields);
  body.set("once", once);
  body.set("csrfmiddlewaretoken", $("[name=csrfmiddlewaretoken]")?.value ?? "");
  clearTimeout(timers.get(name));
  onTheWay.add(once);
  report.waiting(name);
  const answer = await ask(url, body, { outliveThePage: isSave });
  onTheWay.delete(once);

  const intent = intentOf(name);
  if (intent?.once !== once) return; // something newer has taken its place
  if (answer.code === "disk_full") toast(answer.problem);
  if (answer.unanswered) {
    kept.update(name, { intent: { ...intent, failures: intent.failures + 1 } });
    timers.set(name, setTimeout(retry, backOff(intent.failures, 8000, answer.wait), name));
    report.waiting(name);
  } else {
    kept.update(name, { intent: null });
    report.answered(name, intent, answer);
  }
}

function retry(name) {
  if (isOnTheWay(name) || !intentOf(name)) return;
  if (willRetry(name)) attempt(name);
  else report.waiting(name);
}

/** `extra` holds fields to send in place of the form's own, as lists by name. */
export function send(form, { button, extra = {}, isSave = false } = {}) {
  const name = nameOf(form);
  const url = actionOf(form, button);
  const values = valuesOf(form);
  const earlier = intentOf(name);
  const meaning = JSON.stringify([url, values, button?.name, button?.value]);
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  for (const [key, list] of Object.entries(extra)) {
    body.delete(key);
    for (const value of list) body.append(key, value);
  }
  // If the earlier order did arrive, the server can then say so, and doesn't carry out both.
  if (earlier && body.has("seen"))
    body.set("seen", new URLSearchParams(earlier.fields).get("seen"));
  body.delete("csrfmiddlewaretoken");

  const isRepeat = earlier?.meaning === meaning && !isSave;
  const { thanks } = form.dataset;
  const fresh = { once: randomId(), url, fields: String(body), meaning, values, isSave, thanks };
  const intent = { ...(isRepeat ? earlier : fresh), failures: earlier?.failures ?? 0 };
  kept.update(name, {
    page: location.pathname,
    intent: { ...intent, at: Date.now(), isWithdrawn: false },
  });
  attempt(name);
}

export function startRetrying() {
  const isOurs = (name) => kept.get(name).page === location.pathname || formNamed(name);
  const retryAll = () => kept.names().filter(isOurs).forEach(retry);
  retryAll();
  addEventListener("online", retryAll);
  listen("reconnected", retryAll);
}
