import { expect, test } from "vitest";
import { RevisionCache } from "../../src/evidence/revision-cache.ts";

function startCache() {
  const cache = new RevisionCache({ all: 100, leased: 80 });
  const granted: string[] = [];
  const lease = (key, size) => {
    const controller = new AbortController();
    void cache.lease(key, size, controller.signal).then(() => controller.signal.aborted || granted.push(key));
    return () => controller.abort();
  };
  const grantedNow = async () => {
    await new Promise(setImmediate);
    return granted.join("");
  };
  return { cache, lease, grantedNow, keep: (key, size) => cache.set(key, { size }) };
}

test("readers wait their turn, in order, and those of one commit share its room", async () => {
  const { lease, grantedNow } = startCache();
  const [endA, endSecondA] = [lease("a", 40), lease("a", 40), lease("b", 30), lease("c", 40), lease("d", 5)];
  expect(await grantedNow()).toBe("aab");
  endA();
  expect(await grantedNow()).toBe("aab");
  endSecondA();
  expect(await grantedNow()).toBe("aabcd");
});

test("one that is too large goes alone, and one that gives up lets the next go", async () => {
  const { lease, grantedNow } = startCache();
  const endA = lease("a", 500);
  const [giveUp] = [lease("b", 500), lease("c", 10)];
  giveUp();
  expect(await grantedNow()).toBe("a");
  endA();
  expect(await grantedNow()).toBe("ac");
});

test("a commit that is being read is never evicted, and the others make room for it", () => {
  const { cache, lease, keep } = startCache();
  keep("a", 10);
  keep("b", 50);
  const end = lease("a", 60);
  keep("c", 40);
  expect(["a", "b", "c"].filter((key) => cache.get(key))).toEqual(["a", "c"]);
  end();
  expect(cache.get("a")).toEqual({ size: 10 });
});
