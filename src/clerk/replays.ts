import { readPassages } from "../record/passage.ts";
import { sealSheet, writeSheet } from "../record/record.ts";
import { copyName, withdrawnReplay } from "../render/replay.ts";
import type { CaseFile } from "../store/case-file.ts";

/** A replay copies people's arguments. Once one is edited or deleted, the replay goes too, so that no copy outlives it. */
export async function withdrawStaleReplays(file: CaseFile): Promise<void> {
  const { debate, chain, store } = file;
  const changed = debate?.transcript.filter((entry) => entry.type === "argued").filter(({ mark }) => mark) ?? [];
  if (!debate || changed.length === 0) return;
  for (const { record, post, prose } of chain.links.filter((link) => link.record.events.length === 0)) {
    const copies = readPassages(prose);
    const isStale = changed.some(
      ({ seq, text }) => !text.startsWith(copies.get(copyName(seq))?.replace(/…$/, "") ?? ""),
    );
    if (!isStale) continue;
    const body = writeSheet(sealSheet(record, withdrawnReplay(debate)));
    file.amend({ comment: await store.repo.comments.update("reply", post.id, body) });
  }
}
