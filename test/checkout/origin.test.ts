import { expect, it } from "vitest";
import { Git } from "../../src/checkout/git.ts";
import { findOrigin, readAddress } from "../../src/checkout/origin.ts";
import { ifReachable, originPorts } from "../../src/checkout/origin-ports.ts";
import { checkoutPorts } from "../../src/checkout/ports.ts";
import { stacked } from "../../src/clerk/repo/ports.ts";
import { checkoutOf, git } from "../support/checkout.ts";
import { seatAt } from "../support/evidence.ts";
import { shop, startGitHub } from "../support/github.ts";

it.each([
  "git@github.com:acme/shop.git",
  "https://user:password@GitHub.com/acme/shop/",
  "ssh://git@ssh.github.com:443/acme/shop.git",
])("reads the address %s", (address) => {
  expect(readAddress(address)).toEqual({ host: "github.com", fullName: "acme/shop" });
});

it.each(["/srv/git/shop", "../shop", "file:///acme/shop", "https://git.example/a/b/c.git"])(
  "finds no repository in %s",
  (address) => {
    expect(readAddress(address)).toBeUndefined();
  },
);

it("connects only where the token belongs", async () => {
  const folder = checkoutOf({ a: "a" });
  const isConnected = async (address, variables) => {
    git(folder, "config", "remote.origin.url", address);
    return (await findOrigin(new Git(folder), variables)).repo !== undefined;
  };
  const enterprise = { GITHUB_TOKEN: "t", GITHUB_API_URL: "https://git.example/api/v3" };
  expect(await isConnected("git@github.com:acme/shop", { GH_TOKEN: "t" })).toBe(true);
  expect(await isConnected("git@github.com:acme/shop", {})).toBe(false);
  expect(await isConnected("git@github.com:acme/shop", enterprise)).toBe(false);
  expect(await isConnected("git@git.example:acme/shop", { GH_TOKEN: "t" })).toBe(false);
  expect(await isConnected("git@git.example:acme/shop", enterprise)).toBe(true);
});

async function askWith(tokenOf) {
  const remote = await startGitHub({ repos: [shop({ private: true })] });
  await remote.call("owner", "POST", "/issues", { title: "Lost jobs" });
  await remote.call("owner", "POST", "/issues/1/comments", { body: "We lost 40." });
  const local = await startGitHub({ repos: [{ owner: "local", name: "checkout" }] });
  await local.call("owner", "POST", "/issues", { title: "An earlier hearing" });
  const checkout = new Git(checkoutOf({ "a.ts": "one\ntwo\n" }));
  git(checkout.folder, "remote", "add", "origin", `${remote.repoUrl}.git`);
  git(checkout.folder, "update-ref", "refs/remotes/origin/master", "HEAD");
  const warnings = [];
  const found = await findOrigin(checkout, { GITHUB_API_URL: remote.url, GH_TOKEN: tokenOf(remote) });
  const origin = await ifReachable(found, (line) => warnings.push(line));
  const seat = await seatAt(local, { place: stacked(originPorts(checkout, origin), checkoutPorts(checkout)) });
  return { ...seat, remote, warnings };
}

it("reads origin's issues with a token", async () => {
  const { lookUp, check } = await askWith((remote) => remote.local.tokenFor("owner"));
  expect(await lookUp({ issues: "lost" })).toContain("#1 (issue, open) Lost jobs");
  expect(await lookUp({ read: "#1" })).toMatch(/Lost jobs[\s\S]*We lost 40/);
  expect(await check('#1 says "We lost 40"')).toMatchObject([{ result: "verified" }]);
});

it.each([undefined, "stale"])("offers no issues with the token %s, and takes origin's permalinks", async (token) => {
  const { help, lookUp, evidence, remote, warnings } = await askWith(() => token);
  expect(warnings).toEqual(token ? [expect.stringContaining("acme/shop will not be read")] : []);
  expect(help).not.toMatch(/"issues"|#12/);
  expect(await lookUp({ read: "#1" })).toContain("Issues cannot be read here");
  const links = `${remote.repoUrl}/blob/master/a.ts#L2 ${remote.repoUrl}/issues/1`;
  const { exhibits } = await evidence.pin({ issue: { number: 99 }, ownerHasAccess: true }, links);
  expect(await evidence.read(exhibits)).toMatchObject([{ name: "a.ts", content: "two" }, { problem: "outside_repo" }]);
});
