import { expect, test } from "vitest";
import { writeEntry } from "../../src/agents/entries.ts";
import { withdrawnReplay } from "../../src/render/comments/replay.ts";
import { renderReplies } from "../../src/render/comments/reply.ts";
import { sealRecordBody, voidRecord, writeRecordBody } from "../../src/store/record.ts";
import { person, Scene } from "../support/scene.ts";

test("the registry's comments, a lost race, a withdrawn replay and a form to correct", async () => {
  const owner = person("owner", 1);
  const comments = [
    writeEntry({ type: "registry" }),
    writeEntry({ type: "admitted", name: "Ada @octocat", persona: "Careful.", hash: "ab".repeat(32) }),
    writeEntry({ type: "revoked", id: "agt_abababababababababab" }),
    writeEntry({ type: "key_added", id: "agt_abababababababababab", hash: "cd".repeat(32) }),
    writeEntry({ type: "key_revoked", id: "agt_abababababababababab", key: "cred_cdcdcdcdcdcdcdcdcdcd" }),
    voidRecord(
      writeRecordBody(sealRecordBody({ index: 1, seen: 0, nonce: "n", cursor: 0, events: [] }, "> Too late.")),
    ),
    withdrawnReplay(new Scene(owner).debate),
    renderReplies([{ to: owner.profile, kind: "edit_form" }], undefined),
  ];
  await expect(`${comments.join("\n\n<!-- ========== next comment ========== -->\n\n")}\n`).toMatchFileSnapshot(
    "goldens/comments/housekeeping.md",
  );
});
