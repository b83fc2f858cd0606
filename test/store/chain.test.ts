import fc from "fast-check";
import { expect, test } from "vitest";
import { hiddenLine } from "../../src/markdown/hidden-line.ts";
import { readChain } from "../../src/store/chain.ts";
import { readRecordBody, sealRecordBody, voidRecord, writeRecordBody } from "../../src/store/record.ts";

/** A record named by its nonce, written by someone who had read up to comment `seen`. */
function post(id, nonce, index, prevNonce, seen, byClerk = true) {
  const body = writeRecordBody(sealRecordBody({ index, nonce, prevNonce, seen, cursor: 0, events: [] }, "Text."));
  return { id, body, createdAt: 0, byClerk };
}
const names = (links) => links.map(({ record }) => record.nonce).join("");
const a = post(1, "a", 0, undefined, 0);
const b = post(2, "b", 1, "a", 1);

test("of two records written from the same state, the lower id counts", () => {
  const { links, losers } = readChain([a, b, post(3, "x", 1, "a", 1), post(4, "c", 2, "b", 3)]);
  expect([names(links), names(losers)]).toEqual(["abc", "x"]);
});

test("a write that landed twice counts once", () => {
  const { links, losers } = readChain([a, b, { ...b, id: 3 }, post(4, "c", 2, "b", 2)]);
  expect([links.map((link) => link.post.id), losers.map((link) => link.post.id)]).toEqual([[1, 2, 4], [3]]);
});

test("a higher index does not count if its writer had not seen the last record", () => {
  expect(names(readChain([a, b, post(3, "x", 5, "a", 1)]).links)).toBe("ab");
});

test("deleting a winner does not bring its loser into the transcript", () => {
  expect(names(readChain([a, post(3, "x", 1, "a", 1), post(4, "c", 2, "b", 3)]).links)).toBe("ac");
});

test("the same bytes from anyone else, further down, quoted or superseded are text", () => {
  const forged = [
    { ...b, byClerk: false },
    ...[` ${b.body}`, `Hi\n${b.body}`, `> ${b.body}`, voidRecord(b.body)].map((body) => ({ ...b, body })),
  ];
  for (const other of forged)
    expect(readChain([a, other])).toMatchObject({ links: [{ post: a }], losers: [], damaged: [] });
});

test("no value can end the hidden line", () => {
  const roundTrip = (nonce) => {
    const { body } = post(1, nonce, 0, undefined, 0);
    expect(body).toMatch(/^<!-- court:3 [\w-]+ -->\n\nText\.$/);
    expect(readRecordBody(body).record.nonce).toBe(nonce);
  };
  fc.assert(fc.property(fc.string({ unit: "binary" }), roundTrip), { seed: 1, examples: [["a --> b"]] });
});

test("a damaged record is reported and never throws", () => {
  const splice = fc
    .tuple(fc.nat(b.body.length), fc.nat(20), fc.string())
    .map(([at, cut, text]) => b.body.slice(0, at) + text + b.body.slice(at + cut));
  const anyJson = fc.jsonValue().map((value) => hiddenLine("court:1", value));
  const survives = (body) => readChain([a, { ...b, body }]).links.length > 0;
  fc.assert(fc.property(fc.oneof(splice, anyJson), survives), { seed: 2, numRuns: 2_000 });
  const deep = `<!-- court:1 ${Buffer.from("[".repeat(40_000)).toString("base64url")} -->`;
  expect(readChain([a, { ...b, body: deep }]).damaged).toHaveLength(1);
});
