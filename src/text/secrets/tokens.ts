import type { LongWord } from "./long-words.ts";
import { MARK } from "./look.ts";

/** How the tokens begin that secretlint's preset knows. Text with none of them never loads it. */
const KNOWN_STARTS = String.raw`gh[pousr]_|github_pat_|npm_|xox[abopr]-|xapp-|sk-|lin_api_|shp(?:pa|ca|at|ss)_|ops_ey|SG\.|A(?:KI|SI)A|https://hooks\.slack\.com/`;

/** Whole tokens that the preset misses. */
const OTHERS = [
  String.raw`ck_[\w-]{40,}`, // Court
  String.raw`AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{40,}`, // Google
  String.raw`[sr]k_(?:live|test)_[A-Za-z\d]{20,}|whsec_[A-Za-z\d+/]{32,}`, // Stripe
  String.raw`sk-(?:ant|proj|or)-[\w-]{40,}|(?:gsk_|xai-|hf_)(?=[A-Za-z]{0,30}[A-Z\d])[A-Za-z\d]{34,}`, // Model providers
  String.raw`gl(?:pat|rt|dt|ptt)-[\w-]{20,}|pypi-AgE[\w-]{50,}|dckr_pat_[\w-]{27,}`, // GitLab, PyPI, Docker
  String.raw`ghs_\d{1,12}_[\w.-]{40,}|do[opr]_v1_[a-f\d]{64}|hvs\.[\w-]{24,}|AGE-SECRET-KEY-1[A-Z\d]{58}`,
  String.raw`eyJ(?:(?!eyJ)[\w-]){10,}\.eyJ[\w-]{10,8000}\.[\w-]{20,}`, // A signed JSON Web Token
].join("|");

/** A token starts a word, or follows an escape such as `\n` or `%3D`. */
const START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;
const CANDIDATE = new RegExp(String.raw`(?=${KNOWN_STARTS})${START}[\w./+=:-]{20,1400}`, "g");
const OTHER = new RegExp(`(?=${OTHERS})${START}(?:${OTHERS})`, "g");

const ANY = new RegExp(`${KNOWN_STARTS}|${OTHERS}`);

export function mayHoldToken({ word }: LongWord): boolean {
  return ANY.test(word);
}

/** Tokens that their issuers give a shape of their own. */
export async function withoutTokens(text: string): Promise<string> {
  const rest = text.replace(OTHER, MARK);
  if (rest.search(CANDIDATE) < 0) return rest;
  const { withoutKnownTokens } = await import("./secretlint.ts");
  return rest.replace(CANDIDATE, withoutKnownTokens);
}
