/** Highlights the lines that an address such as `#L12-L20` names, and goes to them. */
export function showLines() {
  for (const line of document.querySelectorAll(".cited")) line.classList.remove("cited");
  const [, from, to = from] = /^#L(\d+)(?:-L?(\d+))?$/.exec(location.hash) ?? [];
  if (!from) return;
  // Rendered Markdown has no lines, and the server never sees this part of the address.
  const source = document.querySelector("#source[aria-current=false]");
  if (source) return location.replace(source.href + location.hash);
  const lines = [...document.querySelectorAll(".numbered > span")].slice(Math.min(from, to) - 1, Math.max(from, to));
  for (const line of lines) line.classList.add("cited");
  lines[0]?.scrollIntoView();
}
