const NAMES = "think|thinking|thought|reasoning|seed:think";
const OPENS = String.raw`<(?:${NAMES})>|\[THINK\]|◁think▷|<\|channel>(?:thought)?|<\|channel\|>analysis`;
const CLOSES = String.raw`</(?:${NAMES})>|\[/THINK\]|◁/think▷|<channel\|>|<\|channel\|>final<\|message\|>`;

/** What is left of gpt-oss's channels when a server drops their special tokens. */
const BARE_CHANNELS =
  /^\s*(?:assistant)?analysis.*assistantfinal|^\s*(?:assistant)?analysis(?=\p{Lu}).*|^\s*assistantfinal/su;
/** A special token that a server failed to stop at. */
const END_TOKEN = /<[|｜][\w▁]{1,30}[|｜]>$/;

/** A tag in code or in a JSON value is something that the answer talks about. */
const QUOTED = ["```.*?```", "`[^`\\n]{1,200}`", String.raw`(?:"\s?[:,]|\[)\s{0,9}"(?:[^"\\]|\\.)*(?=")`].join("|");

/** So is one that stands like a word, in mid-sentence. */
function isMentioned({ input, index, 0: tag }: RegExpExecArray): boolean {
  const end = index + tag.length;
  return (
    /\p{L} $/u.test(input.slice(Math.max(0, index - 2), index)) && /^( \p{Ll}|[,.])/u.test(input.slice(end, end + 2))
  );
}

/** Some servers leave out the opening tag, and a model that runs out of room leaves out the closing one. */
export function withoutThoughts(reply: string): string {
  const next = new RegExp(`${QUOTED}|(?<opens>${OPENS})|(?<closes>${CLOSES})`, "gis");
  const close = new RegExp(CLOSES, "gi");
  let kept = "";
  let from = 0;
  for (let tag = next.exec(reply); tag; tag = next.exec(reply)) {
    if (isMentioned(tag)) continue;
    if (tag.groups?.opens) {
      kept += reply.slice(from, tag.index);
      close.lastIndex = next.lastIndex;
      from = close.test(reply) ? close.lastIndex : reply.length;
      next.lastIndex = from;
    } else if (tag.groups?.closes) {
      kept = "";
      from = next.lastIndex;
    }
  }
  return (kept + reply.slice(from)).replace(BARE_CHANNELS, "").trim().replace(END_TOKEN, "").trimEnd();
}
