import type { Probot } from "probot";
import type { Installations, Place } from "./installations.ts";

export const WEBHOOK_PATH = "/api/github/webhooks";

/** An edit may be of the base branch. */
const CHANGES_DIFF = ["opened", "reopened", "synchronize", "ready_for_review", "edited"];

interface Located {
  installation?: { id: number };
  repository: { id: number; full_name: string };
}

function placeOf({ installation, repository }: Located): Place | undefined {
  return installation && { installationId: installation.id, fullName: repository.full_name, repoId: repository.id };
}

/** The Probot app. An event only says where to look, so no handler keeps GitHub waiting for its answer. */
export function courtApp(installations: Installations): (app: Probot) => void {
  return (app) => {
    const later = (work: Promise<unknown> | undefined): void => {
      work?.catch((error: Error) => app.log.warn(`A webhook is left to the next sweep: ${error.message}`));
    };

    app.on(["issues", "issue_comment"], ({ payload }) => {
      const place = placeOf(payload);
      const { action, issue, sender } = payload;
      const comment = "comment" in payload ? payload.comment : undefined;
      later(place && installations.deliver(place, { action, issue, comment, sender }));
    });

    app.on("pull_request", ({ payload }) => {
      const place = placeOf(payload);
      const mayMatter = CHANGES_DIFF.includes(payload.action) && !payload.pull_request.draft;
      if (place && mayMatter) later(installations.open(place).then(({ pulls }) => pulls.look(payload.number)));
    });

    app.on(["installation.created", "installation.unsuspend"], ({ payload }) => {
      later(installations.install(payload.installation.id));
    });
    app.on(["installation.deleted", "installation.suspend"], ({ payload }) => {
      installations.uninstall(payload.installation.id);
    });
    app.on("installation_repositories", ({ payload }) => {
      for (const { full_name: fullName } of payload.repositories_removed) if (fullName) installations.close(fullName);
      for (const { full_name: fullName, id: repoId } of payload.repositories_added) {
        later(installations.open({ installationId: payload.installation.id, fullName, repoId }));
      }
    });

    app.on("repository", ({ payload }) => {
      const place = placeOf(payload);
      if (payload.action === "deleted") return installations.close(payload.repository.full_name);
      const owner = payload.repository.owner.login;
      const formerName = payload.action === "renamed" ? `${owner}/${payload.changes.repository.name.from}` : undefined;
      later(place && installations.refresh(place, formerName));
    });
  };
}
