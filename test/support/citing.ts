export const FILES = {
  "README.md": "# Shop",
  "src/retry.ts": "export function retry(job) {\n  // There is no backoff.\n  while (!job.run());\n}\n",
  ".github/court.yml": "decisions:\n  path: docs/decisions\n",
};

/** Each advocate reads the one source file before its opening, and cites it. */
export function citing({ kind, results, user, system }, usual) {
  if (kind !== "turn" || !user.includes("This is round 1") || !system.includes('"lookups"')) return usual;
  if (results.length === 0) return { lookups: [{ read: "src/retry.ts" }] };
  return { ...usual, argument: `${usual.argument} It spins: "There is no backoff" (src/retry.ts:2-3).` };
}
