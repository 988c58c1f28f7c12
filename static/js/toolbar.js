// The composer's aids to writing: formatting, and @names.
import { state } from "./live.js";
import { $, button } from "./page.js";
import { folded, pgettext } from "./words.js";

// Translators: Typed after an @ to call the mod. It must be one of `names.mod` in typed.toml.
const OWN_WORD_FOR_MOD = pgettext("after an @", "Mod");
/** Among aliases everyone gets the same word, or a call would show what its writer reads in. */
const mod = () => (state.is_anonymous ? "Mod" : OWN_WORD_FOR_MOD);
const box = $("#draft");
const changed = () => box.dispatchEvent(new Event("input", { bubbles: true }));

function wrap(tag) {
  const start = box.selectionStart;
  const end = box.selectionEnd;
  const opener = tag === "list" ? "[list]\n[*]" : `[${tag}]`;
  const chosen = box.value.slice(start, end);
  const inside = tag === "list" ? chosen.replaceAll("\n", "\n[*]") : chosen;
  box.setRangeText(`${opener}${inside}[/${tag.split("=")[0]}]`);
  box.focus();
  box.setSelectionRange(start + opener.length, start + opener.length + inside.length);
  changed();
}

/** What follows an @ before the caret. As for the server, only a Latin word can't run into it. */
const begunName = () =>
  /(?:^|[^A-Za-z0-9])[@＠]([^@＠\n]{0,30})$/u.exec(box.value.slice(0, box.selectionStart))?.[1];

function insert(text) {
  box.focus(); // an input method has by now settled what it was composing
  const begun = begunName();
  const start = box.selectionStart - (begun === undefined ? 0 : begun.length + 1);
  box.setRangeText(text, start, box.selectionStart, "end");
  changed();
}

function offer(name) {
  const text = name === mod() ? `[b]@${name}[/b] ` : `@${name} `;
  return Object.assign(
    button(`@${name}`, () => insert(text)),
    { translate: false },
  );
}

/** The names that follow the box come next in the tab order, so Tab and Enter pick one. */
function complete() {
  const begun = begunName();
  const fits = (name) => begun !== undefined && folded(name).startsWith(folded(begun));
  const names = [...state.names, ...(state.may_report ? [mod()] : [])].filter(fits).slice(0, 6);
  $("#completions").replaceChildren(...names.map(offer));
}

export function startToolbar() {
  box.addEventListener("input", complete);
  for (const tool of box.form.querySelectorAll("[data-tag]"))
    tool.onclick = () => wrap(tool.dataset.tag);
  $(".toolbar select").onchange = ({ target }) => {
    wrap(target.value);
    target.value = "";
  };
}
