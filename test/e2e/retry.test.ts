import { describe, expect, it } from "vitest";
import { launch, run, tempFolder } from "../cli/process.ts";
import { restClient } from "../support/agents.ts";
import { checkoutOf, commit, writeFiles } from "../support/checkout.ts";
import { FILES, startCitingModel } from "../support/hearing.ts";

const CODE = FILES["src/retry.ts"];
const lastLine = ({ stderr }) => stderr.trimEnd().split("\n").at(-1);

/** A checkout whose first hearing has stopped at a call of this kind. */
async function failedAt(kind, ...flags) {
  const model = await startCitingModel();
  const root = checkoutOf({ "src/retry.ts": CODE });
  const options = { cwd: root, env: model.env };
  const court = (...args) => run(args, options);
  writeFiles(root, { "src/retry.ts": CODE.replace("no backoff", "no backoff AS PINNED") });
  model.failNext(503, { kind, times: 99 });
  const failed = await court("ask", "Keep it vs Replace it", ...flags);
  model.recover();
  model.requests.length = 0;
  const serve = async (...more) => {
    const server = await launch(["local", "--checkout", ...more], { ...options, env: { ...model.env, PORT: "0" } });
    const url = await server.printed(/(http:\/\/127\.0\.0\.1:\d+)\D/);
    return { ...server, url, reader: restClient(() => url) };
  };
  return { model, root, options, court, failed, serve, called: () => model.requests.map(({ kind }) => kind) };
}

describe("court ask --retry", { timeout: 90_000 }, () => {
  it("calls only the judge after a ruling has failed, however often, and then only shows the ruling", async () => {
    const { model, court, failed, called } = await failedAt("verdict", "--model", "m");
    const kept = /HTTP 503.* saved with its 4 arguments\..*`court ask --retry 1 --model m`\.$/;
    expect([failed.code, lastLine(failed)]).toEqual([1, expect.stringMatching(kept)]);
    for (const args of [["show"], ["ask", "--about", "1", "Why?"], ["ask", "--reconsider", "1", "Uploads are long"]]) {
      expect(lastLine(await court(...args))).toContain("`court ask --retry 1`");
    }
    expect(lastLine(await court("ask", "--retry", "7"))).toContain('no hearing "7"');
    expect(lastLine(await court("ask", "--retry", "1", "Why?"))).toContain("takes no question");

    model.failNext(503, { kind: "verdict", times: 99 });
    expect(lastLine(await court("ask", "--retry", "--model", "m"))).toMatch(kept);
    model.recover();
    const ruled = await court("ask", "--retry");
    expect(ruled).toMatchObject({ code: 0, stdout: expect.stringContaining("Ruling") });
    expect(new Set(called())).toEqual(new Set(["verdict"]));

    model.requests.length = 0;
    expect(await court("ask", "--retry", "1")).toMatchObject({ code: 0, stdout: ruled.stdout });
    expect(called()).toEqual([]);
    expect((await court("verify", "1")).code).toBe(0);
  });

  it("does not tell of an earlier failure as if it were new", async () => {
    // Every call fails. The options are named, so the hearing gets past its framing.
    const { court, failed } = await failedAt(undefined);
    expect(failed.stderr).toContain("Moderator failed");
    const { code, stderr } = await court("ask", "--retry");
    expect([code, stderr.match(/failed|has argued/g)]).toEqual([0, Array(4).fill("has argued")]);
  });

  it("counts a waiting hearing's tokens against the daily caps", async () => {
    const { options, court } = await failedAt("verdict");
    const env = { ...options.env, COURT_TOKENS_PER_DAY: "50000" };
    const left = async () => {
      const refusal = lastLine(await run(["ask", "Tea vs Coffee"], { ...options, env }));
      return Number(/PER_DAY leaves ([\d,]+)/.exec(refusal)[1].replace(",", ""));
    };
    const whileWaiting = await left();
    expect(whileWaiting).toBeLessThan(50_000);
    await court("ask", "--retry");
    expect(await left()).toBeLessThan(whileWaiting);
  });

  it("reads the code that the hearing began with, and a server waits until it is done", async () => {
    const { model, root, court, failed, serve } = await failedAt("turn");
    expect(lastLine(failed)).toContain("saved with its options");
    commit(root, { "src/retry.ts": "REWRITTEN\n" });
    const { arrived, release } = model.holdNext("verdict");
    const retrying = court("ask", "--retry");
    await arrived;
    expect(lastLine(await court("ask", "--retry"))).toContain("Another `court ask` is still holding hearing 1");
    const { reader } = await serve();
    expect((await reader.get("/debates")).debates).toEqual([]);
    release();
    expect((await retrying).code).toBe(0);
    const prompts = model.requests.map(({ text }) => text).join();
    expect([prompts.includes("AS PINNED"), prompts.includes("REWRITTEN")]).toEqual([true, false]);
    await expect.poll(async () => (await reader.get("/debates")).debates).toHaveLength(1);
    expect((await court("verify", "1")).code).toBe(0);
  });

  it("leaves a hearing to the server that has taken it over, wherever that keeps its data", async () => {
    const { court, serve, called } = await failedAt("verdict");
    const { url, reader } = await serve("--data", tempFolder());
    expect(lastLine(await court("ask", "--retry"))).toMatch(/has taken hearing 1 over.*\/court retry/);
    const body = new URLSearchParams({ as: "maintainer", body: "/court retry" });
    await fetch(`${url}/local/checkout/issues/1`, { method: "POST", body });
    await expect
      .poll(async () => (await reader.get("/debates/1")).decision?.state, { timeout: 20_000 })
      .toBe("proposed");
    expect(called()).toEqual(["verdict", "verdict"]);
  });

  it("says that its count of tokens includes an estimate, only after a kill", async () => {
    const [failed, killed] = [await failedAt("verdict"), await failedAt("verdict")];
    const { arrived } = killed.model.holdNext("verdict");
    const retrying = await launch(["ask", "--retry"], killed.options);
    await arrived;
    await retrying.stop("SIGKILL");
    const estimated = /used [\d,]+ tokens\. That includes an estimate/;
    expect((await killed.court("ask", "--retry")).stdout).toMatch(estimated);
    expect((await killed.court("show", "1")).stdout).toMatch(estimated);
    expect((await failed.court("ask", "--retry")).stdout).toMatch(/used [\d,]+ tokens\.(?! That includes)/);
  });

  it("goes on after a kill, and ends the hearing at Ctrl-C", async () => {
    const { model, options, court, serve, called } = await failedAt("verdict");
    const interrupt = async (signal) => {
      const { arrived } = model.holdNext("verdict");
      const retrying = await launch(["ask", "--retry"], options);
      await arrived;
      return retrying.stop(signal);
    };
    await interrupt("SIGKILL");
    expect(lastLine(await interrupt("SIGINT"))).toBe(
      'court: Stopped before the ruling. It has ended, so begin again with `court ask "QUESTION"`, and any other flags that you gave.',
    );
    model.requests.length = 0;
    expect(await (await serve()).reader.get("/debates/1")).toMatchObject({ decision: { state: "none" } });
    expect([(await court("ask", "--retry")).code, called()]).toEqual([1, []]);
    expect(lastLine(await court("ask", "--about", "1", "Why?"))).toContain('again with `court ask "QUESTION"`');
  });

  it("sends whoever stopped a second hearing back to --reconsider, which then replaces the first", async () => {
    const { model, options, court } = await failedAt("verdict");
    await court("ask", "--retry");
    const reconsider = ["ask", "--reconsider", "1", "Uploads are long"];
    const { arrived } = model.holdNext("verdict");
    const asking = await launch(reconsider, options);
    await arrived;
    expect(lastLine(await asking.stop("SIGINT"))).toContain("--reconsider 1");
    for (const line of ["show 2", "ask --retry 2", "ask --about 2 Why?", "ask --reconsider 2 Again"]) {
      expect(lastLine(await court(...line.split(" ")))).toContain('`court ask --reconsider 1 "NEW FACT"`');
    }
    expect((await court(...reconsider)).code).toBe(0);
    expect((await court("show", "1")).stdout).toMatch(/superseded by #3/i);
  });
});
