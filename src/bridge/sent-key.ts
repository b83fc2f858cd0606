/** `${COURT_KEY}`, `$COURT_KEY`, `{env:COURT_KEY}` or `%COURT_KEY%`: hosts send these when the variable is not set. */
const UNEXPANDED = /^(\$\w+|\$?\{[^{}]*\}|%\w+%)$/;

/** The key in a header, an argument or a variable, if there is one. */
export function keyIn(sent: string | undefined): string | undefined {
  const key = sent?.trim().replace(/^Bearer(\s+|$)/i, "");
  return key && !UNEXPANDED.test(key) ? key : undefined;
}
