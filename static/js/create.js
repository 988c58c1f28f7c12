// The form for a new game: the roster as it was read, suggested numbers, and the estimate of its balance.
import { kept } from "./forms/kept.js";
import { $, debounced, on } from "./page.js";

/** Returns a function that fills `box` with the server's newest answer about the form. */
function answering(form, box, afterwards) {
  let asked = 0;
  let shown;
  return async () => {
    const mine = ++asked;
    const body = new FormData(form);
    body.delete("once"); // asked again and again, so the answer must never be an earlier one
    try {
      const response = await fetch(box.dataset.url, { method: "POST", body });
      const html = await response.text();
      if (mine !== asked || !response.ok) return;
      if (html !== shown) box.innerHTML = html;
      shown = html;
      afterwards();
    } catch {
      // The form works without it.
    }
  };
}

const asDrawn = (field) => field.defaultValue ?? field.querySelector("[selected]")?.value;

function offerTheBrowsersZone(form) {
  const field = $("[data-from-browser]");
  if (!field || kept.get(form.id)?.values?.time_zone) return;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...field.options].some((option) => option.value === zone)) field.value = zone;
}

/** A set-up replaces the settings that were typed, but not the names and the words. */
function makeWayFor(link, form) {
  const typed = Object.entries(kept.get(form.id)?.values ?? {});
  const personal = ["name", "title", "roster", "time_zone", "sign_up_post", "opening_post"];
  const stays = link.dataset.startsAfresh === "wholly" ? ["name"] : personal;
  kept.update(form.id, {
    values: Object.fromEntries(typed.filter(([name]) => stays.includes(name))),
  });
  // The browser wouldn't load the page that it is already on.
  if (link.href.split("#")[0] === location.href.split("#")[0]) location.reload();
}

/** As if by hand, so that the draft is kept and the estimate follows. */
function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.querySelector(`[name="${name}"]:not([type="hidden"])`);
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

export function startCreateForm() {
  const form = $("#create");
  const { mode, roster, size } = form.elements;
  const suggestions = JSON.parse($("#suggestions").textContent);
  const hasRoster = () => Boolean(mode) && mode.value !== "own_devices"; // a lobby's form has no mode

  const estimate = answering(form, $("#estimate"), () => $("[data-pending]") && estimateSoon());
  const estimateSoon = debounced(estimate, 700);
  const readRoster = answering(form, $("#roster-read"), () => {
    roster.setAttribute("aria-invalid", Boolean($("#roster-read .problem")));
    suggest();
  });
  const readRosterSoon = debounced(() => hasRoster() && readRoster(), 250);

  function leftToUs() {
    const byHand = kept.get(form.id)?.values ?? {};
    return [...form.querySelectorAll("[data-suggested]")].filter(
      (field) => !(byHand[field.name]?.[0] ?? asDrawn(field)),
    );
  }

  function suggest() {
    const players = hasRoster() ? $("[data-players]")?.dataset.players : size.value;
    for (const field of leftToUs()) field.value = suggestions[players]?.[field.name] ?? "";
  }

  /** A field that is out of sight must not stop the form. */
  function disableWhatIsHidden() {
    for (const part of form.querySelectorAll("fieldset[data-sometimes]"))
      part.disabled = getComputedStyle(part).display === "none";
  }

  // The server suggests these again, as the button may be pressed before the roster has been read.
  form.addEventListener("formdata", ({ formData }) => {
    for (const field of leftToUs()) formData.set(field.name, "");
  });
  on("input", "#create", (_form, { target: field }) => {
    if (["size", "mode"].includes(field.name)) suggest();
    if (["roster", "mode"].includes(field.name)) readRosterSoon();
    disableWhatIsHidden();
    estimateSoon();
  });
  on("click", "[data-starts-afresh]", (link) => makeWayFor(link, form));
  on("click", "[data-fills]", (button) => {
    fillIn(form, JSON.parse(button.dataset.fills));
    // The button is about to go.
    $("#estimate").tabIndex = -1;
    $("#estimate").focus({ preventScroll: true });
  });
  offerTheBrowsersZone(form);
  suggest();
  disableWhatIsHidden();
  form.noValidate = false;
  if (roster?.value) readRosterSoon();
  estimate();
}
