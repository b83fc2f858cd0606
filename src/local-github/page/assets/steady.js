/** Makes a change to the page. If the reply box is in sight, it stays at its place on the screen. */
export function steadily(change) {
  const box = document.querySelector("#reply textarea");
  const before = box?.getBoundingClientRect();
  change();
  if (!before || before.top >= innerHeight || before.bottom <= 0) return;
  const top = scrollY + box.getBoundingClientRect().top - before.top;
  // A page that was shorter than the window has nowhere to scroll to.
  document.body.style.minHeight = `${top + innerHeight}px`;
  scrollTo({ top });
}
