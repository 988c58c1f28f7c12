// Naming a form so that it is known again after a redraw or a reload, and reading and filling its fields.
import { completeMenu } from "./menus.js";

const NEVER_KEPT = ["hidden", "password", "file", "submit", "button", "fieldset"];
const PLUMBING = ["csrfmiddlewaretoken", "once", "seen"];

export const actionOf = (form, button) =>
  button?.getAttribute("formaction") ??
  form.getAttribute("action") ??
  location.pathname + location.search;

export function nameOf(form) {
  const hidden = [...form.querySelectorAll("[type=hidden]")].filter(
    (input) => !PLUMBING.includes(input.name),
  );
  return (
    form.getAttribute("id") ?? [actionOf(form), ...hidden.map((input) => input.value)].join(" ")
  );
}

export const formNamed = (name) => [...document.forms].find((form) => nameOf(form) === name);

export const fieldsOf = (form) =>
  [...form.elements].filter((field) => field.name && !NEVER_KEPT.includes(field.type));

const isTicked = (field) => field.type === "radio" || field.type === "checkbox";

/** Always a list, as several boxes can share a name. */
export function fieldValue(form, name) {
  const fields = fieldsOf(form).filter((field) => field.name === name);
  return fields.filter((field) => !isTicked(field) || field.checked).map((field) => field.value);
}

export function valuesOf(form) {
  const names = new Set(fieldsOf(form).map((field) => field.name));
  return Object.fromEntries([...names].map((name) => [name, fieldValue(form, name)]));
}

export function isAsDrawn(field) {
  if (isTicked(field)) return field.checked === field.defaultChecked;
  if (!field.options) return field.value === field.defaultValue;
  const drawn = [...field.options].findIndex((option) => option.defaultSelected);
  return field.selectedIndex === Math.max(drawn, 0);
}

export function fill(form, values) {
  for (const field of fieldsOf(form)) {
    const value = values[field.name];
    if (!value) continue;
    completeMenu(field);
    if (isTicked(field)) field.checked = value.includes(field.value);
    else if (field.value !== value[0]) field.value = value[0] ?? "";
    // What was chosen is no longer on offer.
    if (field.selectedIndex === -1) field.selectedIndex = 0;
  }
}
