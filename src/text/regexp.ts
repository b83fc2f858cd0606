/** A pattern that matches just this text. Node has `RegExp.escape` only from version 24. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
