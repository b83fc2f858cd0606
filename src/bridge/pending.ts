/** Thrown by a Desk that writes as a person: the move is a comment on GitHub, but no clerk has recorded it yet. */
export class Pending extends Error {
  readonly url: string;
  readonly note: string;

  constructor(url: string, note: string) {
    super(note);
    this.url = url;
    this.note = note;
  }
}
