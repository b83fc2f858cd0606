import PQueue from "p-queue";
import { actorId } from "../debate/actor.ts";
import type { Discussion, Remark } from "../debate/evidence.ts";
import type { IssueDebate } from "../debate/state/debate.ts";
import { entriesOf, urlBeside, urlOf } from "../debate/state/debate.ts";
import { shorten } from "../text/clean.ts";
import { counted } from "../text/fitting.ts";
import { withoutSecrets } from "../text/secrets/without-secrets.ts";
import type { IssueText, Posting } from "./ports.ts";
import type { Sources } from "./sources.ts";

/** In characters. */
export const DISCUSSION = { whole: 24_000, comment: 4_000 } as const;
/** Asking for an author's access costs a request, once an hour. Further authors are taken to have no write access. */
const AUTHORS_ASKED_ABOUT = 40;
/** The characters that are allowed for a comment's author and address. */
const OVERHEAD = 150;

export interface Said extends Remark {
  anchor: string;
  /** By the debate's owner, or by someone with write access. */
  isWeighty: boolean;
}

/** What people wrote on an issue, as it reads now. */
export async function readPosts(
  sources: Sources,
  number: number,
  issue: Pick<IssueText, "url" | "isPull">,
): Promise<Posting[]> {
  const isWithheld = await sources.withheld();
  const posts = (await sources.tracker.posts(number, issue)).filter(({ path }) => !path || !isWithheld(path));
  return Promise.all(posts.map(async (post) => ({ ...post, text: await withoutSecrets(post.text) })));
}

export function argumentUrls(debate: IssueDebate): Set<string> {
  return new Set(entriesOf(debate, "argued").map((entry) => urlOf(debate, entry)));
}

/** What people wrote before the debate and beside it, on its source too. Its arguments are left to its transcript. */
export async function readDiscussion(sources: Sources, debate: IssueDebate): Promise<Said[]> {
  const { number, url, snapshot } = debate;
  const argued = argumentUrls(debate);
  const { source } = snapshot;
  const threads = await Promise.all([
    source ? readPosts(sources, source.number, { ...source, url: urlBeside(url, source) }) : [],
    readPosts(sources, number, { url, isPull: snapshot.code?.pull === number || /\/pull\/\d+$/.test(url) }),
  ]);
  const all = threads.flat();
  const posts = all.filter((post) => !argued.has(post.url));

  const likeliestFirst = posts.toReversed().sort((a, b) => Number(b.isInsider) - Number(a.isInsider));
  const authors = [...new Map(likeliestFirst.map(({ author }) => [author.id, author])).values()];
  const writers = new Set<number>();
  const ask = (author: Posting["author"]) => async (): Promise<void> => {
    if (await sources.tracker.hasWriteAccess(author)) writers.add(author.id);
  };
  await new PQueue({ concurrency: 4 }).addAll(authors.slice(0, AUTHORS_ASKED_ABOUT).map(ask));
  return posts.map(({ anchor, url, author, text }) => {
    const writeAccess = writers.has(author.id);
    const isWeighty = writeAccess || actorId("person", author.id) === snapshot.ownerId;
    return { anchor, url, author: author.login, writeAccess, text, isWeighty };
  });
}

/** As much as fits: first the owner and people with write access, then the others, each from the newest back. */
export function shortenDiscussion(all: Said[], room: number = DISCUSSION.whole): Discussion {
  // Models and agents both get it as JSON.
  const sizeOf = (text: string): number => JSON.stringify(text).length + OVERHEAD;
  const fitsWhole = all.reduce((sum, { text }) => sum + sizeOf(text), 0) <= room;
  const longest = fitsWhole ? Number.POSITIVE_INFINITY : Math.min(DISCUSSION.comment, Math.floor(room / 4));
  const kept = new Map<Said, string>();
  let left = room;
  for (const said of all.toReversed().sort((a, b) => Number(b.isWeighty) - Number(a.isWeighty))) {
    const text = shorten(said.text, longest);
    if (sizeOf(text) > left) continue;
    kept.set(said, text);
    left -= sizeOf(text);
  }
  const comments = all.flatMap((said) => {
    const text = kept.get(said);
    return text === undefined ? [] : { url: said.url, author: said.author, writeAccess: said.writeAccess, text };
  });
  const cut = [...kept].filter(([said, text]) => text !== said.text).length;
  const shortened = `Of ${counted(all.length, "comment")}, ${all.length - kept.size} are left out and ${cut} cut short. The words of the owner and of people with write access were kept first, then the newest.`;
  return { comments, shortened: fitsWhole ? undefined : shortened };
}

/** For an issue that is known by its number alone. Empty if there is none. */
export async function postsOf(sources: Sources, number: number): Promise<Posting[]> {
  const issue = await sources.tracker.issue(number);
  return issue ? readPosts(sources, number, issue) : [];
}
