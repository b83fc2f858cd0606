import { type RecordBody, readRecordBody, type Unreadable } from "./record.ts";

/** A comment, or the body under id 0. */
export interface Post {
  id: number;
  body: string;
  createdAt: number;
  byClerk: boolean;
}

export interface Link extends RecordBody {
  post: Post;
}

export interface Chain {
  /** The records that count, oldest first. */
  links: Link[];
  /** Records that lost a race, or landed twice. */
  losers: Link[];
  damaged: Post[];
  /** The version of a record that this release cannot read. */
  newer?: number;
}

const bodies = new WeakMap<Post, RecordBody | Unreadable | undefined>();

function bodyOf(post: Post): RecordBody | Unreadable | undefined {
  if (!bodies.has(post)) bodies.set(post, post.byClerk ? readRecordBody(post.body) : undefined);
  return bodies.get(post);
}

/** A transfer gives every comment a new id, higher than any that an earlier writer had seen. */
export function wasRenumbered({ record }: Link, posts: Post[]): boolean {
  const firstComment = posts.find((post) => post.id > 0);
  return record.seen > 0 && firstComment !== undefined && record.seen < firstComment.id;
}

/** GitHub has no compare-and-swap, so of two writers who started from the same state, the lower comment id wins. */
function counts(link: Link, last: Link | undefined, posts: Post[]): boolean {
  if (!last) return true;
  const covers = link.record.seen >= last.post.id || wasRenumbered(link, posts);
  return link.record.index > last.record.index && covers;
}

/** Deleting a record can make one that lost a race to it count. No later record builds on that one, so this walk skips it. */
function walkBack(counted: Link[], candidates: Link[]): Link[] {
  const byNonce = new Map(candidates.toReversed().map((link) => [link.record.nonce, link]));
  const links: Link[] = [];
  for (let link = counted.at(-1); link; ) {
    links.push(link);
    const { index, prevNonce } = link.record;
    const named = byNonce.get(prevNonce ?? "");
    link = named && named.record.index < index ? named : counted.findLast((other) => other.record.index < index - 1);
  }
  return links.reverse();
}

/** `posts` are in id order. */
export function readChain(posts: Post[]): Chain {
  const candidates: Link[] = [];
  const counted: Link[] = [];
  const damaged: Post[] = [];
  let newer: number | undefined;
  for (const post of posts) {
    const parsed = bodyOf(post);
    if (!parsed) continue;
    if (!("unreadable" in parsed)) candidates.push({ ...parsed, post });
    else if (parsed.unreadable === "newer") newer = parsed.version;
    else damaged.push(post);
  }
  for (const link of candidates) {
    if (counts(link, counted.at(-1), posts)) counted.push(link);
  }
  const links = walkBack(counted, candidates);
  const kept = new Set(links);
  return { links, losers: candidates.filter((link) => !kept.has(link)), damaged, newer };
}
