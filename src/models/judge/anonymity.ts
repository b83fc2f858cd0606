import { type Format, formatOf } from "../../debate/formats.ts";
import { type Debate, entriesOf, memberOf } from "../../debate/state/debate.ts";
import { seatNumberOf } from "../../debate/state/seats.ts";
import { escapeRegExp } from "../../text/regexp.ts";
import { whole } from "../prose.ts";

/** There is no I, which is a word. */
const LETTERS = "ABCDEFGHJK";
const COMMENTER = "[a commenter]";
/** Enough for a quote that names three seats. Each further one multiplies the wordings to look for. */
const MOST_ORIGINALS = 125;

/** A seat may bear one of these as its name, and the text must still be readable. */
const COMMON_WORDS = new Set(
  `an and are as at be but by can do for go has he if in is it me my no not of on or our so the this that to
   us was we who will with yes you de en et la le les ne pas un une да не нет но он мы`.split(/\s+/),
);

// Models are told to write "Seat A", and still reword or translate it.
const SEAT_WORD =
  "[Ss]eat|SEAT|[Ss]ide|[Dd]ebater|[Ss]peaker|[Pp]articipant|[Ss]iège|[Уу]частник\\p{L}*|[Сс]торон\\p{L}*";
const LETTER = `[${LETTERS}]`;
const LABEL = new RegExp(
  whole(`(?:${SEAT_WORD})(?:s (?<list>${LETTER}(?:(?:,? (?:and|or|et)|,) ${LETTER})+)|\\s(?<one>${LETTER}))|${LETTER}`),
  "gu",
);

/** Folding letters alone catches a name in full-width or styled forms, and leaves 10² as it is. */
function folded(text: string): string {
  return text.replace(/[\p{L}\p{M}]+/gu, (word) => word.normalize("NFKC"));
}

function isOrdinary(name: string): boolean {
  return /^([\p{Lu}\p{Ll}]|\d{1,3}|\p{P}+)$/u.test(name) || COMMON_WORDS.has(name.toLowerCase());
}

/** Whether a word that could be ordinary stands, at this place, as a name does. */
function readsAsName(word: string, before: string, after: string): boolean {
  if (word.startsWith("@")) return true;
  if (!/^\p{Lu}/u.test(word) || /^[-/+#]/.test(after)) return false;
  if (/^(:|['’]s\b| (argues|says|claims|concedes|shows|wins|is right|is wrong)\b)/.test(after)) return true;
  return word !== "I" && /(^|[^\p{L}])\p{Ll}+,? $|\b(As|Unlike) $/u.test(before);
}

function around(text: string, index: number, length: number): [string, string] {
  return [text.slice(Math.max(0, index - 30), index), text.slice(index + length, index + length + 30)];
}

interface SeatNames {
  /** What else a seat is called, which would tell the judge which came first. */
  numbered(seat: number): string[];
  /** What stands for a seat's letter in the ruling. */
  revealed(member: { name: string; stance?: string }): string;
}

const SEAT_NAMES: Record<Format["seatKind"], SeatNames> = {
  member: { numbered: () => [], revealed: ({ name }) => name },
  option: { numbered: (seat) => [`option ${seat}`, `seat ${seat}`], revealed: ({ name, stance }) => stance || name },
};

function seatNamesOf({ snapshot }: Debate): SeatNames {
  return SEAT_NAMES[formatOf(snapshot).seatKind];
}

/** Turns names into letters for one reading of a debate, and the letters in the answer back into names. */
export class Mask {
  private readonly aliases: { alias: string; label: string }[];
  private readonly names: RegExp;
  private readonly logins: string[];
  private readonly commenters: RegExp | undefined;

  /** `order` holds every seat's id; the first is Seat A. */
  constructor(
    private readonly debate: Debate,
    readonly order: string[],
    commenters: string[] = [],
  ) {
    this.logins = commenters.filter((login) => !isOrdinary(login));
    const logins = this.logins.map(escapeRegExp);
    // Not within a path or an address, where the same letters are no name.
    this.commenters =
      logins.length > 0 ? new RegExp(`@?(?<![\\w/.-])(?:${logins.join("|")})(?![\\w/-]|\\.\\w)`, "gi") : undefined;
    const { moderatorId } = debate.snapshot;
    this.aliases = [...order, ...(moderatorId ? [moderatorId] : [])]
      .flatMap((id) => {
        const { name, login = name } = memberOf(debate, id);
        const label = id === moderatorId ? "Moderator" : `Seat ${this.letterOf(id)}`;
        const numbered = id === moderatorId ? [] : seatNamesOf(debate).numbered(seatNumberOf(debate.snapshot, id));
        return [...new Set([name, login, id, ...numbered])].map((alias) => ({ alias: folded(alias), label }));
      })
      .sort((a, b) => b.alias.length - a.alias.length);
    const groups = this.aliases.map(
      ({ alias }) => `(${escapeRegExp(alias).replace(/(?<=.)[\s_-]+(?=.)/g, "[\\s_-]+")})`,
    );
    this.names = new RegExp(`@?${whole(groups.join("|"))}`, "giu");
  }

  letterOf(id: string): string {
    return LETTERS.charAt(this.order.indexOf(id));
  }

  seatOf(letter: string): string | undefined {
    return this.order.find((id) => this.letterOf(id) === letter);
  }

  hide(original: string): string {
    const text = folded(original);
    return text.replace(this.names, (word: string, ...rest: unknown[]) => {
      const match = this.aliases.find((_, group) => rest[group] !== undefined);
      if (!match) return word;
      const index = Number(rest[this.aliases.length]);
      const isName = !isOrdinary(match.alias) || readsAsName(word, ...around(text, index, word.length));
      return isName ? match.label : word;
    });
  }

  /** For what people and seats wrote, as against code: it hides the discussion's authors too. */
  hideInProse(original: string): string {
    const text = this.hide(original);
    return this.commenters ? text.replace(this.commenters, COMMENTER) : text;
  }

  /** What a passage may have said before its names were hidden, with each label taken for one name throughout. */
  originalsOf(passage: string): string[] {
    const hidden = [...this.aliases, ...this.logins.map((alias) => ({ alias, label: COMMENTER }))];
    const labels = new Set(hidden.map(({ label }) => label).filter((label) => passage.includes(label)));
    let originals = [passage];
    for (const label of labels) {
      const names = hidden.filter((each) => each.label === label);
      originals = originals
        .flatMap((text) => names.map(({ alias }) => text.split(label).join(alias)))
        .slice(0, MOST_ORIGINALS);
    }
    return labels.size > 0 ? originals : [];
  }

  /** A letter on its own is taken for a seat unless the debate uses it too, as it may the language C. */
  reveal(text: string): string {
    const nameOf = (letter: string): string | undefined => {
      const id = this.seatOf(letter);
      return id && seatNamesOf(this.debate).revealed(memberOf(this.debate, id));
    };
    return text.replace(LABEL, (label: string, list: string | undefined, one: string | undefined, index: number) => {
      if (list) return list.replace(new RegExp(LETTER, "g"), (letter) => nameOf(letter) ?? letter);
      if (one) return nameOf(one) ?? label;
      const [before, after] = around(text, index, label.length);
      const compound = /^[-/+#]/.test(after) || /([-/]|\b(plan|option) )$/i.test(before);
      const isSeat = label === "A" ? readsAsName(label, before, after) : !this.isInArguments(label);
      return (isSeat && !compound && nameOf(label)) || label;
    });
  }

  private isInArguments(letter: string): boolean {
    const texts = [this.debate.question, ...entriesOf(this.debate, "argued").map((entry) => entry.text)];
    return new RegExp(whole(letter), "u").test(texts.join("\n"));
  }
}
