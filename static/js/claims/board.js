// The board: a tap on a square opens a sheet of faces, and the answers follow each entry.
//
// The server draws it all. Any page that includes the board can answer for it, as only the
// elements with a `data-part` are taken from the answer.
import { Idiomorph } from "../../vendor/idiomorph-0.8.0/idiomorph.esm.js";
import { $, ask, backOff, debounced, listen, on } from "../page.js";
import { openSheet, startSheet } from "./sheet.js";

const PAUSE_AFTER_A_TAP = 200;
const LONGEST_RETRY = 15000;
const REDRAW = {
  morphStyle: "innerHTML",
  callbacks: { beforeAttributeUpdated: (name) => name !== "open" },
};

// It is kept, as a private turn takes it out of the page and puts it back.
let board;
let isStored;
const unsaved = [];
// With no stored game, the entries are in the page's address.
let carried;
let whatIf = new URLSearchParams(location.search).get("if") ?? "";
let due = null; // "all", or "what-if"
let isFetching = false;

const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const hiddenFields = () => [...board.querySelectorAll("#board-edits [type=hidden]")];

function sayProblem(text = "") {
  const line = $("[data-problem]", board);
  line.hidden = !text;
  $("span", line).textContent = text;
}

function address(only) {
  const url = new URL(board.dataset.url, location.href);
  for (const entry of carried) url.searchParams.append("entry", entry);
  if (whatIf) url.searchParams.set("if", whatIf);
  if (only !== "all") url.searchParams.set("only", only);
  return url;
}

function draw(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const isFirstGrid = !$(".night-grid", board);
  for (const part of fresh.querySelectorAll("[data-claims-board] [data-part]")) {
    const old = $(`[data-part="${part.dataset.part}"]`, board);
    if (old && !old.open) Idiomorph.morph(old, part.innerHTML, REDRAW);
  }
  if (isFirstGrid) showLatestNight();
}

async function fetchBoard(only) {
  try {
    const response = await fetch(address(only), { signal: AbortSignal.timeout(25000) });
    if (response.ok) return await response.text();
    sayProblem(response.status >= 500 ? board.dataset.unanswered : board.dataset.closed);
  } catch {
    sayProblem(board.dataset.unanswered);
  }
}

/** One request at a time. An answer that an entry has overtaken is never shown. */
async function catchUp() {
  if (isFetching) return;
  isFetching = true;
  while (due && !unsaved.length && !document.hidden) {
    const only = due;
    due = null;
    const html = await fetchBoard(only);
    if (due && only === "all") due = "all";
    if (due || !html) continue;
    draw(html);
    delete board.dataset.stale;
    if (!isStored) history.replaceState(null, "", address("all").href + location.hash);
  }
  isFetching = false;
}
const catchUpSoon = debounced(catchUp, PAUSE_AFTER_A_TAP);

function refresh(only = "all") {
  due = board.dataset.stale === "all" ? "all" : only;
  board.dataset.stale = due;
  catchUpSoon();
}

/** In order, each until it is answered. Sending one twice does no harm. */
async function saveAll() {
  for (let failures = 0; unsaved.length; ) {
    const body = new URLSearchParams(unsaved[0]);
    for (const { name, value } of hiddenFields()) if (name !== "once") body.set(name, value);
    const answer = await ask(board.dataset.save, body, { outliveThePage: true });
    if (answer.unanswered) {
      sayProblem(board.dataset.unsaved);
      await wait(backOff(failures++, LONGEST_RETRY, answer.wait));
    } else {
      if (answer.problem || failures) sayProblem(answer.problem);
      failures = 0;
      unsaved.shift();
    }
  }
  catchUpSoon();
}

function edit(fields) {
  sayProblem();
  refresh();
  if (isStored) {
    if (unsaved.push(fields) === 1) saveAll();
  } else if ("clear" in fields) {
    carried = [];
  } else {
    const cell = fields.entry.split(":")[0];
    carried = carried.filter((entry) => entry.split(":")[0] !== cell);
    if (fields.entry !== cell) carried.push(fields.entry);
  }
}

function showLatestNight() {
  $(".night-grid", board)?.scrollTo({ left: 1e5 });
}

function tryAgain() {
  sayProblem();
  refresh();
}

function askWhatIf(question) {
  whatIf = question;
  refresh("what-if");
}

function start(found) {
  board = found;
  isStored = "save" in board.dataset;
  carried = hiddenFields().flatMap(({ name, value }) => (name === "entry" ? [value] : []));
  startSheet(board, (entry) => edit({ entry }));
  on("click", "[data-square]", openSheet);
  on("submit", "#board-edits", (_, event) => {
    if (event.defaultPrevented) return; // its question was answered with No
    event.preventDefault();
    edit({ [event.submitter.name]: event.submitter.value });
  });
  on("submit", "#board-what-if", (_, event) => {
    event.preventDefault();
    askWhatIf(event.submitter.value);
  });
  on("click", "[data-board-again]", (_, event) => {
    event.preventDefault();
    tryAgain();
  });
  listen("posts-arrived", (posts) => {
    if (posts.some(({ html }) => /class="post official"|data-claim\b/.test(html))) refresh();
  });
  listen("reconnected", () => "stale" in board.dataset && !isFetching && tryAgain());
  // A page that doesn't follow its game looks again whenever its reader comes back.
  document.addEventListener("visibilitychange", () =>
    isStored && !$("#live") ? refresh() : catchUp(),
  );
  addEventListener("beforeunload", (event) => unsaved.length > 1 && event.preventDefault());
}

function show(found) {
  if (!found) return;
  if (!board) start(found);
  if ("stale" in board.dataset) refresh();
  showLatestNight();
}

// In a private turn it is folded away, and asks for nothing until it is opened.
const shownIn = (fold) => fold.open && $("[data-claims-board]", fold);
document.addEventListener("toggle", ({ target }) => show(shownIn(target)), true);
show($("[data-claims-board]:not(details:not([open]) *)"));
