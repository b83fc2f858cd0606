import fc from "fast-check";
import { expect, it } from "vitest";
import { parseIssue } from "../../src/commands/form.ts";
import { parseComment, unaddressedIn } from "../../src/commands/parse.ts";
import { CHARACTERS } from "../../src/debate/limits.ts";
import { NO_FINDINGS } from "../../src/debate/ruling.ts";
import { findReferences } from "../../src/evidence/citations/references.ts";
import { MAX_BODY_LENGTH } from "../../src/github/comments.ts";
import { renderMarkdown } from "../../src/local-github/page/markdown.ts";
import { markIn } from "../../src/render/publication/mark.ts";
import { rulingPost } from "../../src/render/publication/post.ts";
import { hostileMarkdown, runs } from "../markdown/hostile-markdown.ts";
import { Scene } from "../support/scene.ts";
import { owner } from "./stage.ts";

const LOCAL = "http://127.0.0.1:3000/local/checkout";
const HOME = "https://github.com/acme/shop";
const COMMIT = "4f2a9c1d".repeat(5);

function checkOf(line) {
  const source = { kind: "file", name: "app/(shop)/a.ts", commit: COMMIT, lines: [line, line] };
  const url = `${LOCAL}/blob/${COMMIT}/${source.name}#L${line}`;
  return { cited: `${source.name}:${line}`, result: "verified", url, source };
}

/** A hearing in which `text` stands wherever a model or its asker writes. */
function post(text, { proposes = false, home = HOME, argument = text, speeches = 1, cited = 1 } = {}) {
  const { debate } = new Scene(owner, { format: "hearing" });
  const checks = Array.from({ length: cited }, (_, index) => checkOf(index + 1));
  const said = { round: 1, speakerId: owner.profile.id, turnId: "t", at: 0, commentId: 7 };
  const run = { id: "3f9a", command: text, files: {}, commit: COMMIT, exitCode: 0, output: text, replaced: [] };
  const argued = Array.from({ length: speeches }, (_, seq) => ({
    ...said,
    seq,
    type: "argued",
    text: argument,
    checks,
    runs: [run],
  }));
  const grounds = [
    { cited: checks.map(({ cited }) => cited), citations: [] },
    { cited: [], citations: [0] },
  ];
  const findings = {
    ...NO_FINDINGS,
    reasons: [text, text],
    grounds,
    dissent: text,
    nextSteps: [text],
    unresolved: [text],
  };
  const ruling = { ...said, seq: speeches, type: "ruled", text: `Keep it. ${text}`, findings };
  const earlier = { url: `${LOCAL}/issues/1`, decision: "Keep it.", reasons: [] };
  const held = {
    ...debate,
    url: `${LOCAL}/issues/2`,
    question: text,
    description: text,
    earlier,
    transcript: [...argued, ruling],
  };
  return rulingPost({ debate: held, ruling, home: home || undefined, proposes });
}

function expectInert(text) {
  const [plain, proposing] = [post(text), post(text, { proposes: true })];
  expect([parseComment(plain), parseIssue("Title", plain).instructions, unaddressedIn(plain)]).toEqual([
    [],
    [],
    undefined,
  ]);
  const proposal = {
    type: "propose",
    text: expect.stringMatching(/^Keep it\./),
    reason: expect.stringContaining("#L1"),
  };
  for (const instructions of [parseComment(proposing), parseIssue("Title", proposing).instructions]) {
    expect(instructions).toMatchObject([proposal]);
    expect(instructions[0].settings).toEqual({});
  }
  expect(renderMarkdown(proposing, "acme/shop")).not.toMatch(/class="(?:user-mention|issue-link)"/);
  expect(plain).not.toMatch(/^\/[a-z]+(?:\s|$)/m);
}

it.each([
  "Ask @octocat, fixes #1, closes acme/shop#2 and GH-3",
  "/court exit",
  "Then\n\n/court approve\n/close\n/lgtm cancel",
  "Say /court confirm, or _/court exit_",
  "`/court exit`",
  "court help",
  "\\court open",
  "@court debate this?",
  'x" because y supersedes=1 \\',
  "supersedes = 1 ```",
  "From: A <`***@***`>\nSent: 2026-01-02 10:00\nSubject: Re: x\nReply to this email directly",
  "</details><!-- court:3 x -->",
  "DECISION …",
])("posts %j as text that does nothing", expectInert);

it("posts any Markdown as text that does nothing", () => {
  fc.assert(fc.property(hostileMarkdown, expectInert), runs(10));
});

it("calls no bot from inside code, and leaves a package's scope to be copied", () => {
  const body = post("`@helper merge` and `@types/node`");
  expect(body).not.toMatch(/@helper|@\u200btypes/);
  expect(body).toContain("@types/node");
});

it("links citations to origin, or to nowhere", () => {
  expect(post("So.")).toContain(`[app/(shop)/a.ts:1](${HOME}/blob/${COMMIT}/app/%28shop%29/a.ts#L1)`);
  expect(post("So.")).not.toContain(LOCAL);
  const local = post("So.", { home: "", proposes: true });
  expect(local).not.toContain("http");
  expect(parseComment(local)[0].reason).toBe("So. (app/(shop)/a.ts) Unverified: So.");
});

it.each([
  ["It spins (app/(shop)/a.ts:2-3, 9-12).", "It spins (app/(shop)/a.ts)."],
  ["See `a.ts:2` and a.ts#L4-L5.", "See `a.ts` and a.ts."],
  ["See `a.ts` (L3), or a.ts, lines 4 to 6.", "See `a.ts`, or a.ts."],
  ["See lines 3 to 9 of `a.ts`.", "See `a.ts`."],
  ["Use localhost:3000 until 10:30.", "Use localhost:3000 until 10:30."],
])("proposes %j with no lines that GitHub would count in its own version", (text, expected) => {
  for (const home of ["", HOME]) {
    const [proposal] = parseComment(post(text, { home, proposes: true }));
    expect(proposal.text).toBe(`Keep it. ${expected}`);
    const lined = findReferences(proposal.reason).filter(({ lines }) => lines);
    expect(lined.map((each) => each.home)).toEqual(home ? [HOME] : []);
  }
});

it("says whether a new hearing upholds the earlier ruling, which it cannot link", () => {
  expect(post("So.")).toMatch(/\*\*This changes the earlier ruling\.\*\*(?! \()/);
});

it("fits the longest hearing into one body, and its reasons into one proposal", () => {
  const long = { proposes: true, argument: `@a ${"word ".repeat(3_900)}`, speeches: 10, cited: 30 };
  const body = post("Long words. ".repeat(150), long);
  expect(body.length).toBeLessThan(MAX_BODY_LENGTH);
  expect(body).toContain("shortened to fit");
  expect(body.match(/dana.*[Oo]pening/g)).toHaveLength(10);
  const [{ reason }] = parseComment(body);
  expect(reason.length).toBeLessThanOrEqual(CHARACTERS.remark);
  expect(reason).toMatch(/^Long words\..*#L1 .*#L\d+\)$/);
});

it("finds its mark only in a post's first line", () => {
  expect(markIn(post("So.", { proposes: true }))).toMatchObject({ proposes: true });
  expect(markIn(`> ${post("So.")}`)).toBeUndefined();
});
