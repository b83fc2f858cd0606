import { SIDES } from "../debate/formats.ts";
import { roleNamed } from "../debate/state/seats.ts";
import { cleanText } from "../text/clean.ts";
import type { ChoosingInstruction, Reading } from "./instruction.ts";
import { badValue, excerpt, mistaken, slips } from "./mistakes.ts";
import { takeSeatNames } from "./seat-names.ts";
import { inEnglish } from "./synonyms.ts";
import { dropPunctuation, isEnd, readName, readText, takeQuoted, takeUntil, takeWord } from "./words.ts";

const ROLES = [...SIDES, "moderator", "arbitrator"];

export function readJoin(text: string): Reading {
  const first = takeWord(text.replace(/^as\s+(the\s+)?/i, ""));
  const word = inEnglish(first.value);
  const role = roleNamed(word);
  if (takeQuoted(text)) return { type: "join", stance: readText(text) || undefined };
  if (role) return { type: "join", role, stance: readText(first.rest) || undefined };
  // Taken for a stance, a mistyped role would seat its writer on the wrong side. A plural may well begin a stance.
  const mistyped = ROLES.some((name) => slips(word, name) === 1 && !(first.rest && word === `${name}s`));
  return mistyped ? badValue("role", first.value, ROLES) : { type: "join", stance: text || undefined };
}

export function readSeat(text: string): Reading {
  const named = takeUntil(text, /\s(as|for)\s/i);
  const persona = readName(named.value);
  const as = /^as\s/i.test(named.rest) ? takeWord(named.rest.replace(/^as\s+(the\s+)?/i, "")) : undefined;
  const role = as && roleNamed(inEnglish(as.value));
  if (as && !role) return badValue("role", as.value, ROLES);
  const rest = as?.rest ?? named.rest;
  if (!persona || (rest && !/^for\s/i.test(rest))) return undefined;
  return { type: "seat", persona, role, stance: readText(takeWord(rest).rest) || undefined };
}

export function readAsk(text: string): Reading {
  const { names, rest } = takeSeatNames(text.replace(/^(les deux|оба|обоим|обоих)(?=\s)/i, "both"));
  const question = readText(rest);
  const [who, ...others] = names;
  const typed = readText(text);
  if (who && question) return { type: "ask", who, text: question, ...(others.length > 0 && { others }), typed };
  const isQuestion = takeQuoted(text) !== undefined || /[\p{L}\p{N}].*[?？]$/su.test(text);
  return typed && isQuestion ? { type: "ask", who: "", text: typed } : undefined;
}

export function readDecision(text: string): { text: string; reason?: string } {
  const { value, rest } = takeUntil(text, /\s(because|parce que|потому что)[\s:]/i);
  const reason = readText(rest.replace(/^(because|parce que|потому что):?/i, ""));
  return { text: readText(value.replace(/,$/, "")), reason: reason || undefined };
}

export function readOverride(typed: string): Reading {
  const { decision, rest } = takeDecision(typed);
  const chosen = readDecision(` ${rest}`);
  // With nothing after it, `#3` is the decision itself: an option's number.
  if (chosen.text && chosen.reason) return { type: "override", text: chosen.text, reason: chosen.reason, decision };
  const { text, reason } = readDecision(typed);
  return text && reason ? { type: "override", text, reason } : undefined;
}

/** A leading `#N`, which names one of an issue's decisions. */
export function takeDecision(text: string): { decision?: number; rest: string } {
  const [whole = "", digits] = /^#([1-9]\d{0,8})(?:[.!,:]|\s+[-–—])?(?=\s|$)/.exec(text.trim()) ?? [];
  return { decision: digits ? Number(digits) : undefined, rest: text.trim().slice(whole.length).trim() };
}

const TAKES_BACK =
  /^-{0,2}(?:cancel+(?:ed)?|undo|remove[d]?|revoked?|revert|retract(?:ed)?|withdrawn?|rescind|clear|delete|off|no|not|false|annul\p{L}*|retir\p{L}*|non|отмен\p{L}*|отозв\p{L}*|нет)(?!\p{L})/iu;

export function readLastWord(type: Exclude<ChoosingInstruction["type"], "override">, text: string): Reading {
  const { decision, rest } = takeDecision(text);
  if (isEnd(rest)) return { type, decision };
  if ((type !== "approve" && type !== "confirm") || !TAKES_BACK.test(rest)) return undefined;
  const suggestion = `/court unapprove${decision ? ` #${decision}` : ""}`;
  return mistaken({ kind: "unknown_command", typed: excerpt(`/court ${type} ${text}`), suggestion, decision });
}

export function readResolve(text: string): Reading {
  const [whole, number] = /^(?:concern\s+)?#?(\d{1,4})(?:[.,:;]|\s+[-–—])?(?=\s|$)/i.exec(text.trim()) ?? [];
  if (!whole) return undefined;
  return { type: "resolve", number: Number(number), note: readText(text.trim().slice(whole.length)) || undefined };
}

export function readReplay(text: string): Reading {
  const round = /^(?:round\s+)?(\d{1,3})$/i.exec(dropPunctuation(text))?.[1];
  return round ? { type: "replay", round: Number(round) } : undefined;
}

export function readAdmit(text: string): Reading {
  const { value, rest } = takeUntil(text, /\skey:/i);
  const name = readText(value).replaceAll("\n", " ");
  const [, hash, encoded] = /^key:([\da-f]{64})(?:\s+persona:([\w-]+))?\.?$/i.exec(rest) ?? [];
  if (!name || !hash) return undefined;
  const persona = encoded && cleanText(Buffer.from(encoded, "base64url").toString());
  return { type: "admit", name, hash: hash.toLowerCase(), persona: persona || undefined };
}

export function readOptionChange(text: string): Reading {
  const { value, rest } = takeWord(text);
  const change = (["add", "remove"] as const).find((word) => word === value.toLowerCase());
  return change && readName(rest) ? { type: "option", change, text: readName(rest) } : undefined;
}
