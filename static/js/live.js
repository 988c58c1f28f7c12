// Keeping a page in step with its game: frames from the socket, and catching up after any gap.
import { Idiomorph } from "../vendor/idiomorph-0.8.0/idiomorph.esm.js";
import { setServerTime, showTimes } from "./clocks.js";
import { notify } from "./notices.js";
import { $, ask, main, speak, toast } from "./page.js";
import { showPosts } from "./thread.js";

const HEARTBEAT = 20000;
const TOO_MANY_SOCKETS = 4429;

export let state = $("#live") && JSON.parse($("#live").textContent);
let socket, retry, catchingUp, askedAgain;
let failures = 0;
let awaitingHeartbeat = false;
let held = [];

const keepWhatIsBeingEdited = {
  beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("details")),
  beforeNodeMorphed(old, fresh) {
    if (!old.matches?.("form[data-dirty]") || old.id !== fresh.id) return true;
    // Once a form has been refused as stale, its writer knows what changed and may send it again.
    if (old.dataset.dirty === "refused") {
      for (const input of fresh.querySelectorAll("[type=hidden]")) old.elements[input.name].value = input.value;
      old.dataset.dirty = "edited";
    }
    return false;
  },
};

function draw({ panels, posts }) {
  const phase = $("[data-phase]").textContent;
  for (const [name, html] of Object.entries(panels)) {
    const panel = $(`[data-panel="${name}"]`);
    if (panel) Idiomorph.morph(panel, html, { morphStyle: "innerHTML", callbacks: keepWhatIsBeingEdited });
  }
  showPosts(posts);
  showTimes();
  if ($("[data-phase]").textContent !== phase) {
    speak(`${$("[data-phase]").textContent}. ${$(".todo").textContent}`);
  }
  document.dispatchEvent(new Event("game-changed"));
}

function showOwnVote(name) {
  const [line, unvote] = [$("[data-own-vote]"), $("[name=unvote]")];
  if (line) line.textContent = name ? `Your vote: ${name}.` : "Talk it over, and vote.";
  if (unvote) unvote.hidden = !name;
}

/** After a post or a vote. Its push is usually here first, and then there is nothing to fetch. */
export function reach(cursors) {
  setTimeout(receive, socket.readyState === WebSocket.OPEN ? 1000 : 0, { cursors });
}

async function fetchWhatWasMissed() {
  const url = new URL(main.dataset.catchUp, location.href);
  for (const [audience, number] of Object.entries(state.cursors)) url.searchParams.set(audience, number);
  const answer = await ask(url);
  if (answer.status === 404 || (!answer.problem && answer.user !== state.user)) {
    // A form that is on its way may be what is signing this visitor in. It knows where to go next.
    if (!$("form[aria-busy]")) location.reload();
    return;
  }
  main.toggleAttribute("data-offline", Boolean(answer.problem) || socket.readyState > WebSocket.OPEN);
  if (answer.problem) return setTimeout(catchUp, 3000);
  // The next thing to do is at the top, but a writer must not be pulled away from a draft.
  if (answer.stage !== state.stage && !document.activeElement.matches("textarea, input")) scrollTo({ top: 0 });
  state = answer;
  setServerTime(state.now);
  const { stage, role, may_post: mayPost, may_report: mayReport } = state;
  Object.assign(main.dataset, { stage, role, mayPost, mayReport });
  draw(answer);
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
      held.splice(0).forEach(receive);
    }
  })();
  return catchingUp;
}

function receive(frame) {
  if (catchingUp) return held.push(frame);
  if (!frame.cursors) return catchUp();
  const isNews = Object.entries(frame.cursors).some(([audience, n]) => n > (state.cursors[audience] ?? Infinity));
  if (!isNews) return;
  if (frame.after !== state.cursors.everyone) return catchUp();
  state.cursors.everyone = frame.cursors.everyone;
  draw(frame);
  if (frame.votes) showOwnVote(frame.votes[state.seat]);
  const follows = $("[data-follows-everything]") || (frame.panels.count && $("[data-follows-count]"));
  if (frame.refresh || follows) catchUp();
}

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
  }
  awaitingHeartbeat = false;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${main.dataset.game}socket`);
  socket.onopen = catchUp;
  socket.onmessage = (message) => {
    awaitingHeartbeat = false;
    failures = 0;
    receive(JSON.parse(message.data));
  };
  socket.onclose = ({ code }) => {
    main.toggleAttribute("data-offline", true);
    if (code === TOO_MANY_SOCKETS) toast("Too many pages of this site are open. Close some of them.");
    retry = setTimeout(connect, Math.min(500 * 2 ** failures++, 8000) * (0.5 + Math.random()));
    catchUp();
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

export function startLive() {
  setServerTime(state.now);
  connect();
  setInterval(heartbeat, HEARTBEAT);
  addEventListener("online", connect);
  addEventListener("offline", () => main.toggleAttribute("data-offline", true));
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}
