// Writing a post: the draft, what it will do, the toolbar, and @names.
import { catchUp, reach, state } from "./live.js";
import { $, ask, debounced, element, main, store } from "./page.js";

const form = $("#composer");
const box = $("#draft");
const key = `draft ${main.dataset.user} ${main.dataset.game}`;
const OVERRIDES = { talk_only: "Send it without a vote", not_a_quote: "It's no quote: send it" };
let token, overrides = [], asked = 0, refused = false;

function newToken() {
  token = crypto.getRandomValues(new Uint32Array(4)).join("");
  store.set(`${key} token`, token);
}

export function addToDraft(text) {
  const draft = box?.value ?? store.get(key);
  const longer = draft ? `${draft.trimEnd()}\n${text}` : text;
  if (box) setDraft(longer);
  else store.set(key, longer);
}

function setDraft(text) {
  box.value = text;
  changed();
}

function changed() {
  store.set(key, box.value);
  overrides = [];
  refused = false;
  asked++;
  complete();
  checkSoon();
}

function button(label, onclick) {
  return Object.assign(element("button", label), { type: "button", onclick });
}

function show({ effect, problem, fixes = [], override }) {
  const note = element("div", problem ?? effect ?? "", `notice ${problem ? "warning" : "good"}`);
  const choices = fixes.map((fix) => button(fix.label, () => (setDraft(fix.text), box.focus())));
  if (override) choices.push(button(OVERRIDES[override], () => (overrides.push(override), send())));
  if (choices.length) note.append(element("br", ""), ...choices);
  // Left alone if it says the same, so that a push doesn't take a button from under a finger.
  const said = JSON.stringify([effect, problem, fixes]);
  if ($("#effect").dataset.said === said) return;
  $("#effect").dataset.said = said;
  $("#effect").replaceChildren(...(note.textContent ? [note] : []));
}

async function check() {
  if (refused || form.hasAttribute("aria-busy")) return;
  const mine = ++asked;
  const answer = box.value.trim() ? await ask(form.dataset.preview, new FormData(form)) : { html: "" };
  if (mine !== asked || !("html" in answer)) return;
  $("#preview").innerHTML = answer.html;
  show(answer);
}
const checkSoon = debounced(check, 300);

async function send() {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  asked++;
  const [body, sent] = [new FormData(form), box.value];
  body.append("token", token);
  for (const override of overrides) body.append("override", override);
  const answer = await ask(form.getAttribute("action"), body);
  form.removeAttribute("aria-busy");
  refused = Boolean(answer.problem);
  show(refused ? { ...answer, problem: `Not sent. ${answer.problem}` } : {});
  if (!refused) {
    newToken();
    setDraft(box.value.startsWith(sent) ? box.value.slice(sent.length) : box.value);
  }
  if (refused) catchUp();
  else reach(answer.cursors);
}

function wrap(tag) {
  const [start, end] = [box.selectionStart, box.selectionEnd];
  const opener = tag === "list" ? "[list]\n[*]" : `[${tag}]`;
  const chosen = box.value.slice(start, end);
  const inside = tag === "list" ? chosen.replaceAll("\n", "\n[*]") : chosen;
  box.setRangeText(`${opener}${inside}[/${tag.split("=")[0]}]`);
  box.focus();
  box.setSelectionRange(start + opener.length, start + opener.length + inside.length);
  changed();
}

/** The names that follow the box come next in the tab order, so Tab and Enter pick one. */
function complete() {
  const typed = /(?:^|[^\p{L}\p{N}])@([^@\n]{0,30})$/u.exec(box.value.slice(0, box.selectionStart))?.[1];
  const fits = (name) => typed !== undefined && name.toLowerCase().startsWith(typed.toLowerCase());
  const insert = (name) => {
    const text = name === "Mod" ? "[b]@Mod[/b] " : `@${name} `;
    box.setRangeText(text, box.selectionStart - typed.length - 1, box.selectionStart, "end");
    box.focus();
    changed();
  };
  const names = [...state.names, ...(state.may_report ? ["Mod"] : [])].filter(fits).slice(0, 6);
  $("#completions").replaceChildren(...names.map((name) => button(`@${name}`, () => insert(name))));
}

export function startComposer() {
  box.value ||= store.get(key);
  token = box.value && store.get(`${key} token`);
  if (!token) newToken();
  if (location.hash === "#composer") box.focus();
  box.addEventListener("input", changed);
  box.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && send());
  form.addEventListener("submit", (event) => (event.preventDefault(), send()));
  for (const tool of form.querySelectorAll("[data-tag]")) tool.onclick = () => wrap(tool.dataset.tag);
  $(".toolbar select").onchange = ({ target }) => {
    wrap(target.value);
    target.value = "";
  };
  $("#show-preview").onclick = ({ target }) => {
    $("#preview").hidden = !$("#preview").hidden;
    target.ariaPressed = String(!$("#preview").hidden);
  };
  // Another player's vote can make this one the hammer.
  document.addEventListener("game-changed", checkSoon);
}
