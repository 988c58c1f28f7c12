// On a slow phone, someone can be typing or choosing before the page's modules have come.
import { KEEPS } from "./drafts.js";
import { fieldsOf, fieldValue, fill } from "./fields.js";

/** Call it before anything fills in a form. */
export function takeEarlyInput() {
  const touched = [...(window.touchedEarly ?? [])];
  window.touchedEarly = null;
  return touched
    .filter((field) => field.form?.matches(KEEPS) && fieldsOf(field.form).includes(field))
    .filter((field) => field.type !== "radio" || field.checked)
    .map((field) => ({ field, value: fieldValue(field.form, field.name) }));
}

/** As if by hand, now that everything listens. */
export function enterAgain({ field, value }) {
  if (field.type !== "textarea") {
    fill(field.form, { [field.name]: value });
  } else if (field.value !== value[0]) {
    // A draft has come back into the box, and neither text may be lost.
    const added = value[0].replace(field.defaultValue, "");
    if (!field.value.startsWith(value[0])) field.value += `\n${added}`;
  }
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}
