export async function headOfMain(github) {
  return (await github.call("owner", "GET", "/git/ref/heads/main")).object.sha;
}

/** Adds or replaces one file, as the repo's owner. */
export async function commitFile(github, path, text, branch = "main") {
  const old = await github.call("owner", "GET", `/contents/${path}?ref=${branch}`).catch(() => undefined);
  const content = Buffer.from(text).toString("base64");
  await github.call("owner", "PUT", `/contents/${path}`, { message: "Edit", content, branch, sha: old?.sha });
}

/** A pull request from a new branch that changes one file. */
export async function openPull(github, branch, path, text) {
  await github.call("owner", "POST", "/git/refs", { ref: `refs/heads/${branch}`, sha: await headOfMain(github) });
  await commitFile(github, path, text, branch);
  return github.call("owner", "POST", "/pulls", { title: "A change", head: branch, base: "main" });
}
