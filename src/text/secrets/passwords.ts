import type { LongWord } from "./long-words.ts";
import { looksRandom, MARK } from "./look.ts";

const IN_ADDRESS = /(:\/\/([^\s:/"'`]{0,100}):)([^\s/"'`<>]{1,200})(?=@[\w[${])/g;
/** In a query, or in a connection string such as `Server=db;Password=…`. */
const IN_PARAMETER = /([?&;](?:[Pp]assword|PASSWORD|[Pp]wd|PWD)=)([^\s&;"'`<>)\\]{1,200})/g;
/** A variable, a format's field, a row of stars, a port, or the word that manuals write. */
const STAND_IN =
  /^[$[(:]|[{}]|^%(?:[sv(]|\w+%$)|^(?:\W+|x+|\d{1,5}|\w|(?:my|your|some|the|db|test)?[_-]?(?:pass(?:word|wd)?|pwd?|secret|token)|bar|test)$/i;

/** A long value, with what stands before it on its line. The name is checked afterwards, since few values are long. */
const LONG_VALUE = /(?<=[\s"'`=:>])[\w+/-]{20}[\w+/.~-]*=*/g;
const NAMED_SECRET =
  /(?:(?:secret|token|passw(?:or)?d|(?:api|access|account|auth|private|secret|signing)[_-]?key(?:_base)?)\\?["'`]?\]?(?:: ?\w+)?[ \t]*(?:[:=,]|:=|=>)[ \t]*\\?["'`]?|\b(?:Bearer|Basic) |[?&]sig=)$/i;
const NAME_HINT = /secret|token|passw|key|bearer|basic|sig=/i;
const AWS_NAME = /secret_?(?:access_?)?key\W+$/i;
const NAME_REACH = 60;

/** Passwords in addresses and connection strings. */
export function withoutPasswords(text: string): string {
  return text
    .replace(IN_ADDRESS, (all, start: string, user: string, password: string) =>
      password === user || STAND_IN.test(password) ? all : start + MARK,
    )
    .replace(IN_PARAMETER, (all, start: string, password: string) => (STAND_IN.test(password) ? all : start + MARK));
}

export function mayBeNamedValue({ word, at }: LongWord, text: string): boolean {
  return /\d/.test(word) && NAME_HINT.test(text.slice(Math.max(0, at - NAME_REACH), at + word.length));
}

/** Random values that have no shape of their own, and are known by the name that they are given. */
export function withoutNamedValues(text: string): string {
  return text.replace(LONG_VALUE, (value, at: number) =>
    isSecretValue(value, text.slice(Math.max(0, at - NAME_REACH), at)) ? MARK : value,
  );
}

function isSecretValue(value: string, before: string): boolean {
  if (!/\d/.test(value) || !NAMED_SECRET.test(before)) return false;
  return looksRandom(value) || (/^[A-Za-z\d+/]{40}$/.test(value) && AWS_NAME.test(before));
}
