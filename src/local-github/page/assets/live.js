import { drawDiagrams } from "./diagrams.js";
import { steadily } from "./steady.js";

const POLL_MS = 1000;

/** The markup each live element arrived with. The element itself changes as details open and diagrams are drawn. */
const arrivedAs = new WeakMap();

function remember(element) {
  arrivedAs.set(element, element.outerHTML);
}

/** Replaces only the children that changed, so scrolling, selection and the form are left alone. */
function patch(region, fresh) {
  const current = new Map([...region.children].map((child) => [child.id, child]));
  const wanted = [...fresh.children].map((child) => {
    const old = current.get(child.id);
    if (old && arrivedAs.get(old) === child.outerHTML) return old;
    remember(child);
    if (old) copyOpenState(old, child);
    return child;
  });
  for (const child of current.values()) if (!wanted.includes(child)) child.remove();
  for (const [index, child] of wanted.entries()) {
    if (region.children[index] !== child) region.insertBefore(child, region.children[index] ?? null);
  }
}

/** Matches details by their summary, or else by position, as a summary may hold a count that changes. */
function copyOpenState(from, to) {
  const summary = (details) => details.querySelector("summary")?.textContent;
  const before = [...from.querySelectorAll("details")];
  const after = [...to.querySelectorAll("details")];
  for (const [index, details] of after.entries()) {
    const namesakes = before.filter((old) => summary(old) === summary(details));
    const old = namesakes.length === 1 ? namesakes[0] : before.length === after.length && before[index];
    if (old) details.open = old.open;
  }
}

export function parsePage(text) {
  return new DOMParser().parseFromString(text, "text/html");
}

/** Shows Edit and Delete on the posts of whoever is acting. */
export function showOwnControls() {
  const acting = document.querySelector("select[name=as]")?.value;
  for (const controls of document.querySelectorAll(".own")) controls.hidden = controls.dataset.author !== acting;
}

export function update(fresh) {
  steadily(() => {
    for (const region of fresh.querySelectorAll("[data-live]")) patch(document.getElementById(region.id), region);
    showOwnControls();
  });
  document.body.dataset.revision = fresh.body.dataset.revision;
  document.title = fresh.title;
  drawDiagrams();
}

async function refresh() {
  const { revision } = document.body.dataset;
  const response = await fetch(location.href, { headers: { "x-revision": revision }, cache: "no-store" });
  if (response.status !== 200) return;
  const fresh = parsePage(await response.text());
  // A reply that was sent meanwhile may have brought a later page.
  if (revision === document.body.dataset.revision) update(fresh);
}

async function poll() {
  const notice = document.getElementById("offline");
  try {
    if (!document.hidden) await refresh();
    notice.hidden = true;
  } catch {
    notice.hidden = false;
  }
  setTimeout(poll, POLL_MS);
}

export function startPolling() {
  for (const element of document.querySelectorAll("[data-live] > *")) remember(element);
  if (document.body.dataset.revision) setTimeout(poll, POLL_MS);
}
