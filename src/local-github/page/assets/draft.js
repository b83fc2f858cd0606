/** What is typed into a form is kept in the browser, by the page's address, until it has been sent. */
const KEY = `draft:${location.pathname}${location.pathname.endsWith("/new") ? location.search : ""}`;

const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

export function saveDraft(form) {
  localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(new FormData(form))));
}

export function discardDraft() {
  localStorage.removeItem(KEY);
}

export function restoreDraft(form) {
  const draft = JSON.parse(localStorage.getItem(KEY));
  if (!draft) return;
  for (const field of form.querySelectorAll("input:not([type=hidden]), textarea, select")) {
    if (isTicked(field)) field.checked = draft[field.name] === field.value;
    else field.value = draft[field.name] ?? field.value;
  }
}
