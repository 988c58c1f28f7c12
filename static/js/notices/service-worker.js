// Shows pushes, and opens what they lead to. It is served as /service-worker.js.
// It handles no request and has no cache: pages hold secrets, which must not outlive a sign-out.

// For a push that can't be read. Safari ends a subscription whose pushes show nothing.
const PLAIN = { title: "Quantum Mafia", text: "You have a new notice.", path: "/notices/" };

function read(data) {
  try {
    return { ...PLAIN, ...data.json() };
  } catch {
    return PLAIN;
  }
}

function show({ title, text, path, tag, at }) {
  return registration.showNotification(title, {
    body: text,
    tag, // a push that is sent again takes the place of the first
    timestamp: at,
    data: { path },
    icon: "/static/art/app/icon-192.png",
    badge: "/static/art/app/badge.png",
  });
}

/** A window that is somewhere else is left there, as someone may be writing in it. */
async function visit(path) {
  const asked = new URL(path ?? PLAIN.path, location.origin);
  const url = asked.origin === location.origin ? asked : new URL(PLAIN.path, location.origin);
  const windows = await clients.matchAll({ type: "window" });
  const there = windows.find((each) => new URL(each.url).pathname === url.pathname);
  if (!there) return clients.openWindow(url.href);
  await there.focus();
  if (url.hash) await there.navigate(url.href);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("push", (event) => event.waitUntil(show(read(event.data))));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(visit(event.notification.data?.path));
});
