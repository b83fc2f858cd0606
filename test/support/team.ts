import { FILES } from "./citing.ts";
import { PEOPLE, shop } from "./github.ts";

/** alice and bob have write access. carol decides without it. */
export const TEAM = [
  ...PEOPLE,
  { login: "alice", permission: "write" },
  { login: "bob", permission: "write" },
  { login: "carol", permission: "read" },
];

export const THREE_DECIDERS = 'deciders: [Alice, "@bob", carol]\n  approvals: all\n  wait: 3d';

/** A repo whose config has these lines under `signoff`, or no such key. */
export function teamRepo(signoff?: string) {
  const config = `${FILES[".github/court.yml"]}${signoff ? `signoff:\n  ${signoff}\n` : ""}`;
  return { users: TEAM, repos: [shop({ files: { ...FILES, ".github/court.yml": config } })] };
}

/** Merges the pull request that proposes the debate's record, and reads that from the default branch. */
export async function mergedRecord(github, id) {
  const pull = (await github.call("owner", "GET", "/pulls")).find(({ head }) => head.ref === `court/decision-${id}`);
  const [{ filename }] = await github.call("owner", "GET", `/pulls/${pull.number}/files`);
  await github.call("owner", "PUT", `/pulls/${pull.number}/merge`, {});
  return Buffer.from((await github.call("owner", "GET", `/contents/${filename}`)).content, "base64").toString();
}
