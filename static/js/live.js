// Keeping a page in step with its game: frames from the socket, and catching up after any gap.
import { Idiomorph } from "../vendor/idiomorph-0.8.0/idiomorph.esm.js";
import { setServerTime, showTimes } from "./clocks.js";
import { notify } from "./notices/notify.js";
import { $, ask, backOff, emit, main, speak, toast } from "./page.js";
import { fitted, joined } from "./shared-panels.js";
import { filled, OutOfStep, remembered, whole } from "./texts.js";
import { gettext, knowNames } from "./words.js";

const HEARTBEAT = 20000;
const LONGEST_RETRY = 15000;
const TOO_MANY_SOCKETS = 4429;
// How long a page waits for a frame that should be on its way, before it fetches.
const WAIT_FOR_OWN = 1000;
const WAIT_FOR_EARLIER = 1500;
const WAIT_FOR_RESULT = 3000;
const FOLLOWING_PAUSE = 2000;

export let state = $("#live") && JSON.parse($("#live").textContent);
let socket;
let retry = null;
let failures = 0;
let isFetchFailing = false;
let catchingUp;
let askedAgain;
let putOff = null;
let fetchedAt = -Infinity;
let awaitingHeartbeat = false;
let writes = 0;
let shared = null; // the public panels of the latest frame, until the page's own have come
const held = [];
const early = new Map(); // frames that overtook another, by the event that each follows

/** The board is drawn for everyone at once, so it knows nothing of this page's use of it. */
function isThePagesOwn(name, node, isPushed) {
  if (node.matches("details")) return name === "open";
  if (!node.closest("[data-board]")) return false;
  if (node.matches("[data-filter-faces]")) return name === "value";
  return name === "checked" || name === "hidden" || (name === "disabled" && isPushed);
}

/**
 * A form that is being edited says how things stood when its writer began. One with `data-shared` shows what
 * others enter too, so it is redrawn around the text being typed, and its draft is then put back.
 */
function isLeftAlone(old, fresh) {
  if (!old.id || old.id !== fresh.id) return false;
  if (old.matches("[data-shared] textarea")) return old.value !== old.defaultValue;
  return old.matches("form[data-dirty=edited]:is([aria-busy], :not([data-shared]))");
}

export function drawPanels(panels, isPushed = false) {
  const callbacks = {
    beforeAttributeUpdated: (name, node) => !isThePagesOwn(name, node, isPushed),
    beforeNodeMorphed: (old, fresh) => !isLeftAlone(old, fresh),
  };
  for (const [name, html] of Object.entries(panels)) {
    for (const panel of document.querySelectorAll(`[data-panel="${name}"]`))
      Idiomorph.morph(panel, fitted(html, state.marks), { morphStyle: "innerHTML", callbacks });
  }
}

function draw({ panels, posts }, isPushed = false) {
  const phase = $("[data-phase]")?.textContent;
  drawPanels(panels, isPushed);
  emit("posts-arrived", posts);
  showTimes();
  if ($("[data-phase]")?.textContent !== phase) {
    const now = { phase: $("[data-phase]").textContent, task: $(".todo").textContent };
    speak(gettext("%(phase)s. %(task)s", now));
  }
  emit("game-changed", { isPushed });
}

/** For events that are known to have happened. Their frames usually make a fetch needless. */
export function reach(cursors, wait = WAIT_FOR_OWN) {
  setTimeout(receive, socket.readyState === WebSocket.OPEN ? wait : 0, { cursors });
}

/** The one timer for whatever is broken: the socket, fetching, or both. */
function retryLater(asked) {
  retry ??= setTimeout(
    () => {
      retry = null;
      if (socket.readyState > WebSocket.OPEN) connect();
      else catchUp();
    },
    backOff(failures++, LONGEST_RETRY, asked),
  );
}

/** Only on a page that is played on. One that is for reading stays as and where it is. */
function showPeriod({ period, role, may_post: mayPost }) {
  // The next thing to do is at the top, but a writer must not be pulled away from a draft.
  if (period !== state.period && !document.activeElement.matches("textarea, [type=text]")) {
    scrollTo({ top: 0 });
    emit("period-changed");
  }
  Object.assign(main.dataset, { period, role, mayPost });
}

async function fetchWhatWasMissed() {
  const url = new URL(main.dataset.catchUp, location.href);
  for (const [audience, number] of Object.entries(state.cursors))
    url.searchParams.set(audience, number);
  if (main.dataset.siteStamp) url.searchParams.set("site_stamp", main.dataset.siteStamp);
  const publicPanels = shared;
  shared = null;
  if (publicPanels) url.searchParams.set("only", "own");
  if (publicPanels && state.has) url.searchParams.set("has", state.has);
  url.searchParams.set("as", "rows");
  clearTimeout(putOff);
  putOff = null;
  fetchedAt = performance.now();
  const writesBefore = writes;
  const answer = await ask(url);
  if (writes !== writesBefore) return; // it may show a form as it was, and has been asked for again
  const isForAnother = answer.user !== state.user || answer.wording !== state.wording;
  if (answer.reload || answer.status === 404 || (!answer.problem && isForAnother)) {
    // A form that is on its way may be what is signing this visitor in. It knows where to go next.
    if (!$("form[aria-busy]")) location.reload();
    return;
  }
  isFetchFailing = Boolean(answer.problem);
  main.toggleAttribute("data-offline", isFetchFailing || socket.readyState > WebSocket.OPEN);
  if (isFetchFailing) {
    askedAgain = false;
    retryLater(answer.wait);
    return;
  }
  if ("period" in main.dataset) showPeriod(answer);
  state = answer;
  knowNames(state.names ?? []);
  setServerTime(state.now);
  main.dataset.mayReport = state.may_report;
  const panels = remembered({
    ...(answer.only && filled(publicPanels)),
    ...answer.panels,
    ...filled(answer.rows),
  });
  draw({ ...answer, panels: joined(panels) });
  answer.notices.forEach(notify);
  askedAgain ||= answer.more;
}

/** One request at a time. Frames wait meanwhile, so that an older answer can't undo them. */
export function catchUp() {
  if (!state) return Promise.resolve();
  askedAgain = true;
  catchingUp ??= (async () => {
    try {
      while (askedAgain) {
        askedAgain = false;
        await fetchWhatWasMissed();
      }
    } finally {
      catchingUp = null;
      const waiting = [...early.values(), ...held.splice(0)];
      early.clear();
      waiting.forEach(receive);
    }
  })();
  return catchingUp;
}

export function catchUpAfterWriting() {
  writes++;
  return catchUp();
}

/** While fetching fails, frames add no tries to those of `retryLater`. */
const fetchNow = () => isFetchFailing || catchUp();

/** Any fetch in the meantime makes this one needless. */
function fetchWithin(milliseconds) {
  putOff ??= setTimeout(fetchNow, milliseconds);
}

/** A form that is on its way brings a fetch with its answer, and any earlier one is thrown away. */
function fetchAfterAnyWrite() {
  if ($("form[aria-busy]:not([data-pushed])")) fetchWithin(WAIT_FOR_OWN);
  else fetchNow();
}

function receive(frame) {
  if (catchingUp) return held.push(frame);
  if (!frame.cursors) return fetchNow();
  // The graveyard has posts of its own. Of the table's frames, it heeds only a call to refresh.
  if (!("everyone" in state.cursors) && "after" in frame) return frame.refresh && fetchNow();
  const isNews = Object.entries(frame.cursors).some(
    ([audience, n]) => n > (state.cursors[audience] ?? Infinity),
  );
  if (!isNews) return;
  if (!("after" in frame) || frame.after < state.cursors.everyone) {
    shared = null; // a rush may have begun before this
    return fetchAfterAnyWrite();
  }
  if (frame.after === state.cursors.everyone) return takeOrFetch(frame);
  // Two actions at once can be published in either order.
  early.set(frame.after, frame);
  reach(frame.cursors, WAIT_FOR_EARLIER);
}

function takeOrFetch(frame) {
  try {
    take(whole(frame));
  } catch (error) {
    if (!(error instanceof OutOfStep)) throw error;
    fetchNow();
  }
}

function take(frame) {
  emit("frame", frame);
  state.cursors.everyone = frame.cursors.everyone;
  shared = frame.shared ?? null;
  draw(frame, true);
  if (frame.refresh) fetchAfterAnyWrite();
  else if (frame.ending) fetchWithin(WAIT_FOR_RESULT);
  else if (showsMoreOf(frame)) fetchWithin(fetchedAt + FOLLOWING_PAUSE - performance.now());
  const next = early.get(state.cursors.everyone);
  early.delete(state.cursors.everyone);
  if (next) receive(next);
}

/** A mod's page mixes secrets into what is public. A seat's link shows the results in its own way. */
function showsMoreOf({ posts, patches, claimed }) {
  if (claimed && $("[data-follows-claims]")) return true;
  const isResult = posts.length > 0 || patches;
  return $("[data-follows-everything]") || (isResult && $("[data-follows-results]"));
}

function connect() {
  clearTimeout(retry);
  retry = null;
  if (socket) {
    socket.onclose = null;
    socket.onmessage = null;
    socket.onopen = null;
    socket.close();
  }
  awaitingHeartbeat = false;
  const path = `${main.dataset.game}socket?language=${document.documentElement.lang}`;
  socket = new WebSocket(location.origin.replace("http", "ws") + path);
  socket.onopen = () => {
    emit("reconnected");
    catchUp();
  };
  socket.onmessage = (message) => {
    awaitingHeartbeat = false;
    if (!isFetchFailing) failures = 0;
    const frame = JSON.parse(message.data);
    if (frame.marked) return emit("marks-saved", frame.marked);
    // The answer to a heartbeat can overtake a frame.
    if (frame.cursors && "everyone" in frame.cursors && !("after" in frame)) reach(frame.cursors);
    else receive(frame);
  };
  socket.onclose = ({ code }) => {
    main.toggleAttribute("data-offline", true);
    if (code === TOO_MANY_SOCKETS)
      toast(gettext("Too many pages of this site are open. Close some of them."));
    retryLater();
    catchUp(); // where a network lets no socket through, this keeps the page going
  };
}

/** A sleeping phone's socket can be dead without having closed. */
function heartbeat() {
  if (awaitingHeartbeat) {
    main.toggleAttribute("data-offline", true);
    connect();
  } else if (socket.readyState === WebSocket.OPEN) {
    awaitingHeartbeat = true;
    socket.send("ping");
  }
}

/** Returns false if there is no socket to send them by. */
export function sendMarks(marks) {
  const isOpen = socket?.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify(marks));
  return isOpen;
}

export function startLive() {
  knowNames(state.names ?? []);
  setServerTime(state.now);
  connect();
  setInterval(heartbeat, HEARTBEAT);
  addEventListener("online", connect);
  addEventListener("offline", () => main.toggleAttribute("data-offline", true));
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}
