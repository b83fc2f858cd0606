import { discardDraft, restoreDraft, saveDraft } from "./draft.js";
import { parsePage, showOwnControls, update } from "./live.js";
import { steadily } from "./steady.js";

const DOWN = "Court is not answering. Your text is kept: send it again once Court is running.";

/** Sends the form without leaving the page, so that neither its place nor its text is lost. */
export function enhance(form) {
  restoreDraft(form);
  showOwnControls();
  form.addEventListener("input", () => {
    saveDraft(form);
    showOwnControls();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.querySelector(".primary")?.click();
    // Enter in a field presses the form's first button, which here would close the issue.
    if (event.key === "Enter" && event.target.matches("#reply input")) event.preventDefault();
  });
  form.addEventListener("click", (event) => {
    if (event.target.matches("[data-discard]")) discardDraft();
    if (!event.target.matches("[data-dismiss]")) return;
    event.preventDefault();
    notify();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    const body = new URLSearchParams(new FormData(form, event.submitter));
    setBusy(form, true);
    const isLeaving = await send(form, body).catch(() => notify(problem(DOWN)));
    if (!isLeaving) setBusy(form, false);
  });
}

function setBusy(form, busy) {
  form.ariaBusy = String(busy);
  for (const field of form.querySelectorAll("textarea")) field.readOnly = busy;
}

async function send(form, body) {
  const response = await fetch(form.action, { method: "POST", body });
  const fresh = parsePage(await response.text());
  if (!response.redirected) return notify(fresh.querySelector("#notice > *") ?? problem(fresh.title));
  discardDraft();
  if (form.id !== "reply") {
    location.replace(form.dataset.anchor ? `${response.url}#${form.dataset.anchor}` : response.url);
    return true;
  }
  form.elements.body.value = "";
  // Someone new is in the list from now on.
  if (body.get("as") === "") document.getElementById("acting").replaceWith(fresh.getElementById("acting"));
  notify();
  update(fresh);
}

function problem(textContent) {
  return Object.assign(document.createElement("p"), { className: "error", textContent });
}

function notify(...message) {
  const notice = document.getElementById("notice");
  steadily(() => notice.replaceChildren(...message));
  if (message.length > 0) notice.scrollIntoView({ block: "nearest" });
}
