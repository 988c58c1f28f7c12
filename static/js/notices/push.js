// This browser's Web Push subscription. It belongs to whoever turned it on, while they are signed in.
import { $, ask, main, store } from "../page.js";
import { gettext } from "../words.js";

const CHECK_INTERVAL = 24 * 60 * 60 * 1000;
const OWNER = "push owner";
const CHECKED = "push checked";
const siteKey = $("meta[name=push-key]")?.content;
const user = main.dataset.user;

/** Resolves to the worker's registration, or to nothing where there can be none. */
export const worker = navigator.serviceWorker
  ?.register("/service-worker.js")
  .then(() => navigator.serviceWorker.ready)
  .catch(() => undefined);

export const isAllowed = () => window.Notification?.permission === "granted";
export const canPush = () => Boolean(siteKey && worker && window.PushManager);
export const isPushOn = () => canPush() && isAllowed() && store.get(OWNER) === (user || null);

function tell(route, fields = {}) {
  const csrfmiddlewaretoken = /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";
  return ask(`/push/${route}`, new URLSearchParams({ ...fields, csrfmiddlewaretoken }));
}

function report(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  return tell("subscribe", { endpoint, ...keys });
}

const current = async () => (await worker)?.pushManager?.getSubscription();

/** Always a new subscription: an old one may be dead, someone else's, or for another key. */
async function subscribe() {
  await (await current())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: siteKey };
  const answer = await report(await (await worker).pushManager.subscribe(options));
  store.set(OWNER, answer.problem ? "" : user);
  store.set(CHECKED, String(Date.now()));
  return answer.problem;
}

/** What is still on its way can't arrive after this, and what has arrived is taken away. */
async function forget() {
  store.set(OWNER, "");
  await (await current())?.unsubscribe();
  for (const shown of (await (await worker)?.getNotifications?.()) ?? []) shown.close();
}

/** Resolves to what went wrong, if anything did. */
export async function turnOn() {
  try {
    return await subscribe();
  } catch {
    store.set(OWNER, "");
    return gettext(
      "This browser couldn't reach its push service. Check that push messaging is on in its settings, and that this isn't a private window.",
    );
  }
}

/** It works with the site out of reach too: the next push finds the subscription gone. */
export async function turnOff() {
  await Promise.allSettled([forget(), tell("unsubscribe")]);
}

export function callOff(pushes) {
  if (pushes.length) tell("shown", { pushes });
}

/** Either side may have dropped the subscription since it was made. */
async function check() {
  const subscription = await current();
  const answer = subscription ? await report(subscription) : { is_new: true };
  if (answer.unanswered) return;
  if (answer.problem) await forget();
  else if (answer.is_new) await turnOn();
  else store.set(CHECKED, String(Date.now()));
}

export async function keepPushInStep({ checkNow }) {
  const owner = store.get(OWNER);
  // An error page doesn't know who is looking at it. A page with a form does.
  if (!owner || !(user || $("[name=csrfmiddlewaretoken]"))) return;
  const isDue = checkNow || Date.now() - Number(store.get(CHECKED)) > CHECK_INTERVAL;
  try {
    if (owner !== user) await forget();
    else if (isDue && isPushOn()) await check();
  } catch {
    // The next page tries again.
  }
}
